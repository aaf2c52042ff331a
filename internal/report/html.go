package report

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/result"
)

func writeHTML(out io.Writer, r *result.Result, _ Options) error { return outlineOf(r).WriteHTML(out) }

func compareHTML(out io.Writer, all []Stored, _ Options) error {
	return comparison(all).outline().WriteHTML(out)
}
