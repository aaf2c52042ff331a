// Package data writes the formats that programs read: JSON, CSV and Go's benchmark
// format. They come straight from the result, with no figure rounded for display.
// Scripts depend on their fields and columns, so those are only ever added to.
package data

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/marshalbench/marshalbench/internal/result"
)

// WriteJSON writes a result or a trial itself. It also escapes the characters that JSON allows
// in a string but a terminal would obey or hide, such as changes of writing direction.
func WriteJSON[D *result.Result | *result.Trial](out io.Writer, document D) error {
	var raw, escaped strings.Builder
	enc := json.NewEncoder(&raw)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(document); err != nil {
		return err
	}
	for _, c := range raw.String() {
		if c <= '~' || !unicode.In(c, unicode.Cc, unicode.Cf) {
			escaped.WriteRune(c)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(out, escaped.String())
	return err
}
