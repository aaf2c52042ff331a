package report

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// runSection has what it takes to run the same again.
func runSection(r *result.Result) outline.Section {
	blocks := []outline.Block{note("This command repeats the run:"), commandOf(r.Run), append(environmentTerms(r), runTerms(r)...)}

	t := outline.Table{Columns: textColumns("candidate", "module", "what ran")}
	var moved []string
	t.Add("", collect(where(r.Candidates, func(c result.Candidate) bool { return c.ID != candidate.Control() }), func(c result.Candidate) outline.Row {
		for _, m := range c.Moved {
			moved = append(moved, moveNote(c.ID.String(), m)+".")
		}
		return outline.Row{Cells: []outline.Cell{{Text: c.ID.String()}, {Text: c.Module}, {Text: cmp.Or(whatRan(r, c), "nothing")}}}
	})...)
	blocks = withTable(blocks, t)
	for _, text := range distinct(moved) {
		blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Text: text})
	}
	return outline.Section{ID: "environment", Title: "Environment", Priority: outline.Context, Blocks: blocks}
}

// environmentTerms has all that may make a ratio come out otherwise.
func environmentTerms(r *result.Result) outline.Terms {
	env := r.Environment
	terms := outline.Terms{
		{Name: "Go", Text: env.Go}, {Name: "platform", Text: env.OS + "/" + env.Arch},
		{Name: "processor", Text: env.CPU}, {Name: "cores", Text: strconv.Itoa(env.Cores)},
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(env.Build)) {
		settings = append(settings, name+"="+env.Build[name])
	}
	if len(settings) > 0 {
		terms = append(terms, outline.Term{Name: "build", Text: strings.Join(settings, " ")})
	}
	if r.Gate != nil {
		terms = append(terms, outline.Term{Name: "revision", Text: r.Gate.Commit}, outline.Term{Name: "threshold", Text: rise(r.Gate.Threshold)})
	}
	return append(terms, outline.Term{Name: "marshalbench", Text: r.Run.Version})
}

func runTerms(r *result.Result) outline.Terms {
	terms := outline.Terms{
		{Name: "started", Text: r.Run.Started.UTC().Format(time.RFC3339)}, {Name: "seed", Text: strconv.FormatUint(r.Run.Seed, 10)},
	}
	if r.Run.Time > 0 {
		terms = append(terms, outline.Term{Name: "measured for", Text: r.Run.Time.String() + " a candidate and operation"})
	}
	if w := r.Workloads[0]; len(r.Workloads) == 1 && w.Digest != "" {
		terms = append(terms, outline.Term{Name: "samples' digest", Text: w.Digest})
	}
	return terms
}

func commandOf(run result.Run) outline.Command {
	return shellCommand(append([]string{"marshalbench"}, run.Args...)...)
}

var bareWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// shellCommand quotes for a POSIX shell, so that pasting it runs these words and nothing else.
func shellCommand(words ...string) outline.Command {
	return outline.Command(strings.Join(collect(words, func(word string) string {
		if bareWord.MatchString(word) {
			return word
		}
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}), " "))
}
