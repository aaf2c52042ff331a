// Results writes the manual's page of results, ../results.md, from page.tmpl and
// the results that are stored beside it as NAME.json.gz.
//
// The template holds the questions and the figures that others have published.
// It holds no measured figure and no conclusion. Figures are looked up in the stored
// results (benchmark.go and tables.go), and words such as "yes" and "faster" are
// computed from them (answers.go). So the page stays true when a stored result is
// replaced. If the new result lacks something that the page quotes, generating fails.
package main

//go:generate go run .

import (
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

const (
	pageFile     = "../results.md"
	templateFile = "page.tmpl"
	runSuffix    = ".json.gz"
)

func main() {
	runs, err := readRuns()
	if err != nil {
		log.Fatal(err)
	}
	page, err := render(runs)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(pageFile, []byte(page), 0o644); err != nil {
		log.Fatal(err)
	}
}

// render returns the page. The template refers to each run by its key, as in {{.suite}}.
func render(runs map[string]storedRun) (string, error) {
	functions := template.FuncMap{
		"interval":  formatInterval,
		"bytes":     formatBytes,
		"timeRatio": timeRatio,
	}
	tmpl, err := template.New(templateFile).Option("missingkey=error").Funcs(functions).ParseFiles(templateFile)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	if err := tmpl.Execute(&page, runs); err != nil {
		return "", err
	}
	return page.String(), nil
}

func formatRatio(ratio float64) string { return units.Digits(ratio) + "×" }

// formatInterval returns a ratio with its confidence interval, as in "1.90× ±14%".
func formatInterval(ratio result.Interval) string {
	return fmt.Sprintf("%s ±%.0f%%", formatRatio(ratio.Value), math.Ceil(100*ratio.Spread()))
}

func formatBytes(n int64) string { return units.Size(float64(n)) }

// timeRatio returns a's time divided by b's.
func timeRatio(a, b *result.Timing) string { return formatRatio(a.NsPerOp / b.NsPerOp) }

// readRuns returns the stored results in the current directory, by file name without the suffix.
func readRuns() (map[string]storedRun, error) {
	files, err := filepath.Glob("*" + runSuffix)
	if err != nil {
		return nil, err
	}
	runs := map[string]storedRun{}
	for _, file := range files {
		r, err := readResult(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		runs[strings.TrimSuffix(file, runSuffix)] = storedRun{r}
	}
	return runs, nil
}

func readResult(file string) (*result.Result, error) {
	compressed, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer compressed.Close()
	reader, err := gzip.NewReader(compressed)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	return result.Parse(data)
}
