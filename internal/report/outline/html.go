package outline

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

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
	script string
)

// WriteHTML writes one file that needs nothing else. Its policy lets the browser
// load nothing, and run no style or script but these two.
func (r Report) WriteHTML(out io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		// html/template keeps text from being markup. These also spell out what would be invisible, or reorder its neighbours.
		"text": terminal.Escape, "lines": terminal.EscapeLines,
	}).Parse(unindent(pageTemplate + chartTemplates))
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := t.Execute(&page, map[string]any{
		"Report": r, "Style": template.CSS(style), "Script": template.JS(script),
		"Policy": fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'; script-src '%s'", hash(style), hash(script)),
	}); err != nil {
		return err
	}
	_, err = page.WriteTo(out)
	return err
}

// unindent keeps the templates' own layout out of the page. In them, a line
// breaks only where a blank line follows.
func unindent(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line == "" {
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
