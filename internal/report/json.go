package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/marshalbench/marshalbench/internal/result"
)

// writeJSON also escapes what JSON allows in a string but a terminal would
// obey or hide, such as C1 controls and changes of writing direction.
func writeJSON(out io.Writer, r *result.Result, _ Options) error {
	var raw, inert strings.Builder
	enc := json.NewEncoder(&raw)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(r); err != nil {
		return err
	}
	for _, c := range raw.String() {
		if c <= '~' || !unicode.In(c, unicode.Cc, unicode.Cf) {
			inert.WriteRune(c)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			fmt.Fprintf(&inert, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(out, inert.String())
	return err
}
