// Results writes ../results.md from page.tmpl and the stored results beside it,
// so that no figure on that page is typed by hand.
package main

//go:generate go run .

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/marshalbench/marshalbench/internal/result"
)

const pageFile = "../results.md"

func main() {
	page, err := render()
	if err == nil {
		err = os.WriteFile(pageFile, page, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// render gives the template each stored result under its file's name.
func render() ([]byte, error) {
	files, err := filepath.Glob("*.json.gz")
	if err != nil {
		return nil, err
	}
	runs := map[string]run{}
	for _, file := range files {
		r, err := read(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		runs[strings.TrimSuffix(file, ".json.gz")] = run{r}
	}
	t, err := template.New("page.tmpl").Option("missingkey=error").Funcs(figures()).ParseFiles("page.tmpl")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, runs)
	return page.Bytes(), err
}

func read(file string) (*result.Result, error) {
	packed, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return result.Parse(data)
}
