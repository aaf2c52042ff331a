package compose

import (
	"cmp"
	"fmt"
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

// environmentSection has what it takes to repeat the run.
func environmentSection(r *result.Result) outline.Section {
	blocks := []outline.Block{
		note("This command repeats the run:"),
		runCommand(r.Run),
		append(environmentTerms(r), runTerms(r)...),
	}
	var rows []outline.Row
	for _, c := range r.Candidates {
		if c.ID != candidate.Control() {
			cells := []outline.Cell{{Text: c.ID.String()}, {Text: c.Module}, {Text: cmp.Or(buildOf(r, c), "nothing")}}
			rows = append(rows, outline.Row{Cells: cells})
		}
	}
	t := outline.Table{Columns: textColumns("candidate", "module", "what ran")}
	t.AddRows(rows...)
	return outline.Section{ID: "environment", Title: "Environment", Priority: outline.Context, Blocks: appendTable(blocks, t)}
}

// pgoTerm names the term for profile-guided optimization, which older results lack.
const pgoTerm = "PGO"

// environmentTerms has all that may make a ratio come out otherwise.
func environmentTerms(r *result.Result) outline.Terms {
	env := r.Environment
	terms := outline.Terms{
		{Name: "Go", Text: env.Go},
		{Name: "platform", Text: env.OS + "/" + env.Arch},
		{Name: "processor", Text: env.CPU},
		{Name: "cores", Text: strconv.Itoa(env.Cores)},
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(env.Build)) {
		settings = append(settings, name+"="+env.Build[name])
	}
	if len(settings) > 0 {
		terms = append(terms, outline.Term{Name: "build", Text: strings.Join(settings, " ")})
	}
	if env.PGO != "" {
		terms = append(terms, outline.Term{Name: pgoTerm, Text: pgoState(env)})
	}
	if r.Gate != nil {
		terms = append(terms,
			outline.Term{Name: "revision", Text: r.Gate.Commit},
			outline.Term{Name: "threshold", Text: signedPercent(r.Gate.Threshold)},
		)
	}
	return append(terms, outline.Term{Name: "marshalbench", Text: r.Run.Version})
}

// pgoState returns "off", or "on" with the profile's name.
func pgoState(env result.Environment) string {
	if env.PGO == result.PGOOff {
		return "off"
	}
	return fmt.Sprintf("on (%s)", env.PGO)
}

func runTerms(r *result.Result) outline.Terms {
	terms := outline.Terms{
		{Name: "started", Text: r.Run.Started.UTC().Format(time.RFC3339)},
		{Name: "seed", Text: strconv.FormatUint(r.Run.Seed, 10)},
	}
	if r.Run.Time > 0 {
		terms = append(terms, outline.Term{Name: "measured for", Text: measuringTime(r.Run)})
	}
	if len(r.Workloads) == 1 && r.Workloads[0].Digest != "" {
		terms = append(terms, outline.Term{Name: "samples' digest", Text: r.Workloads[0].Digest})
	}
	return terms
}

func runCommand(run result.Run) outline.Command {
	return shellCommand(append([]string{"marshalbench"}, run.Args...)...)
}

var needsNoQuotes = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// shellCommand quotes for a POSIX shell, so that pasting it runs these words and nothing else.
func shellCommand(words ...string) outline.Command {
	var quoted []string
	for _, word := range words {
		if !needsNoQuotes.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted = append(quoted, word)
	}
	return outline.Command(strings.Join(quoted, " "))
}

// measuringTime returns a text such as "1s a candidate and operation".
func measuringTime(run result.Run) string {
	each := max(run.Time, run.NoisyTime).String() + " a candidate and operation"
	if run.Precision > 0 {
		return "as long as the noise required, up to " + each
	}
	return each
}
