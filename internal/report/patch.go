package report

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/report/text"
	"github.com/marshalbench/marshalbench/internal/result"
)

// WritePatch says what a patch does, what it leaves and what it may break, and ends with the next steps.
func WritePatch(out io.Writer, t *result.Trial, check result.PatchCheck) error {
	return text.Write(out, compose.Patch(t, check), Options{})
}
