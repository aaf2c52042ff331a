// Package html writes an outline as a web page. The page is in page.html, and its
// charts, which package chart lays out, are drawn as SVG by charts.html.
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed charts.html
	chartTemplates string
	//go:embed page.css
	style string
	//go:embed page.js
	pageScript string
	//go:embed filter.js
	filterScript string
)

// A page is what the templates are given.
type page struct {
	Report outline.Report
	Style  template.CSS
	Script template.JS
	// Policy lets the browser load nothing, and run no style or script but these two.
	Policy string
}

// Write writes a report as one file that needs nothing else.
func Write(out io.Writer, r outline.Report) error {
	places := placesOf(r)
	script := pageScript
	if len(places) > 0 {
		script += filterScript
	}
	t, err := template.New("page").Funcs(template.FuncMap{
		// html/template keeps text from being markup. These two also escape
		// characters that would be invisible, or would reorder their neighbours.
		"text":  terminal.Escape,
		"lines": terminal.EscapeLines,

		"withoutEmptyColumns": withoutEmptyColumns,
		"hasAsides":           hasAsides,
		"listPlaces":          func(indexes []int) placeList { return listPlaces(places, indexes) },
	}).Parse(unindent(pageTemplate + chartTemplates))
	if err != nil {
		return err
	}
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'; script-src '%s'", hash(style), hash(script))
	var whole bytes.Buffer
	err = t.Execute(&whole, page{Report: r, Style: template.CSS(style), Script: template.JS(script), Policy: policy})
	if err != nil {
		return err
	}
	_, err = whole.WriteTo(out)
	return err
}

func withoutEmptyColumns(t outline.Table) outline.Table {
	return t.Select(func(column int) bool {
		return t.AnyCell(column, func(c outline.Cell) bool { return c.Text != "" || c.Strip != nil })
	})
}

// hasAsides reports whether a column's figures need room after them to stay in line.
func hasAsides(t outline.Table, column int) bool {
	return t.Columns[column].Figures && !t.Heat && t.AnyCell(column, func(c outline.Cell) bool { return c.Aside != "" })
}

// unindent removes the indentation and the line breaks of a template, which would
// otherwise be copied into the page. A blank line becomes a line break.
func unindent(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if line == "" {
			line = "\n"
		}
		b.WriteString(line)
	}
	return b.String()
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
