package report

import (
	"encoding/json"
	"io"

	"github.com/marshalbench/marshalbench/internal/result"
)

func writeJSON(w io.Writer, r *result.Result, _ Options) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(r)
}
