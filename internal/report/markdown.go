package report

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/result"
)

func writeMarkdown(out io.Writer, r *result.Result, _ Options) error {
	return outlineOf(r).WriteMarkdown(out)
}

func compareMarkdown(out io.Writer, all []Stored, _ Options) error {
	return comparison(all).outline().WriteMarkdown(out)
}
