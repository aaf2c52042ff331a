package tune

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

func parse(t *testing.T, id string) catalog.Candidate {
	t.Helper()
	c, err := catalog.Parse(id)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// example returns a finding on a sample that shows unless passes says otherwise. It is told which options are on.
func example(input string, passes func(on func(string) bool) bool) Example {
	f := result.Finding{Source: result.FromSample, Kind: result.Value, Cause: cause.KeyAdded, Input: input, Recipe: new(probe.Probe)}
	return Example{Finding: f, Run: func(_ context.Context, c catalog.Candidate) ([]result.Finding, error) {
		if passes(func(name string) bool { return !c.Value(name).Off }) {
			return nil, nil
		}
		return []result.Finding{f}, nil
	}}
}

func needing(names ...string) Example {
	return example(strings.Join(names, "+"), func(on func(string) bool) bool { return len(lists.Filter(names, on)) == len(names) })
}

func names(options []candidate.Option) []string {
	return slices.Sorted(slices.Values(lists.Map(options, candidate.Option.String)))
}

func TestFixFindsExactlyTheOptionsThatAreNeededTogether(t *testing.T) {
	c := parse(t, "jsonv2")
	random := rand.New(rand.NewPCG(1, 2))
	// One Fixer serves all, so what has fixed the same cause before must not be taken on trust.
	var fixer Fixer
	all, _ := fixer.Changes(c)
	for range 300 {
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		want := names(all[:1+random.IntN(4)])
		got, err := fixer.Fix(t.Context(), c, needing(want...))
		if err != nil || !slices.Equal(names(got), want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestFixSaysNothingOfAFindingThatDoesNotShowAgain(t *testing.T) {
	var fixer Fixer
	if _, err := fixer.Fix(t.Context(), parse(t, "jsonv2"), needing()); !errors.Is(err, check.ErrNotRun) {
		t.Errorf("got %v", err)
	}
	fix, err := fixer.Fix(t.Context(), parse(t, "jsonv2"), example("", func(func(string) bool) bool { return false }))
	if len(fix) > 0 || err != nil {
		t.Errorf("for a finding that no option removes: got %v, %v", fix, err)
	}
}

func TestFixLeavesEncodingJSONsBehaviourOnlyForAnotherBaseline(t *testing.T) {
	for anyDirection, want := range map[bool]string{false: "[]", true: "[DisableHTMLEscape]"} {
		fixer := Fixer{AnyDirection: anyDirection}
		got, err := fixer.Fix(t.Context(), parse(t, "goccy"), needing("DisableHTMLEscape"))
		if err != nil || fmt.Sprint(got) != want {
			t.Errorf("AnyDirection %t: got %v, %v; want %s", anyDirection, got, err, want)
		}
	}
}

// search adds the examples in order, and returns the chosen options with the input that needs each.
func search(t *testing.T, s *Search, examples ...Example) string {
	t.Helper()
	for _, e := range examples {
		if _, err := s.Add(t.Context(), e); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Prune(t.Context()); err != nil {
		t.Fatal(err)
	}
	var reasons []string
	for _, chosen := range s.Chosen() {
		if chosen.Needed != nil {
			reasons = append(reasons, chosen.Option.String()+" for "+chosen.Needed.Input)
		}
	}
	slices.Sort(reasons)
	return strings.Join(reasons, ", ")
}

func offersAll(catalog.Candidate) bool { return true }

func TestSearchKeepsAnOptionThatOnlyAnotherMakesNecessary(t *testing.T) {
	delimiter := example("user_id", func(on func(string) bool) bool {
		return !on("MatchCaseInsensitiveNames") || on("MatchCaseSensitiveDelimiter")
	})
	s := NewSearch(parse(t, "jsonv2/auto"), decide.AutoRule{}, candidate.Std(), offersAll)
	got := search(t, s, needing("MatchCaseInsensitiveNames"), delimiter)
	if want := "MatchCaseInsensitiveNames for MatchCaseInsensitiveNames, MatchCaseSensitiveDelimiter for user_id"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSearchDropsAnOptionThatALaterOneMakesUnnecessary(t *testing.T) {
	either := example("either", func(on func(string) bool) bool {
		return on("StringifyWithLegacySemantics") || on("ReportErrorsWithLegacySemantics")
	})
	s := NewSearch(parse(t, "jsonv2/auto"), decide.AutoRule{}, candidate.Std(), offersAll)
	if got, want := search(t, s, either), "StringifyWithLegacySemantics for either"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	got := search(t, s, needing("ReportErrorsWithLegacySemantics"))
	if want := "ReportErrorsWithLegacySemantics for ReportErrorsWithLegacySemantics"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSearchLeavesANamedOptionAsItIs(t *testing.T) {
	s := NewSearch(parse(t, "jsonv2/auto:Deterministic=false"), decide.AutoRule{}, candidate.Std(), offersAll)
	isUnfixable, err := s.Add(t.Context(), needing("Deterministic"))
	if !isUnfixable || err != nil || len(s.Chosen()) > 0 {
		t.Errorf("got %t, %v, %v", isUnfixable, err, s.Chosen())
	}
}

func TestSearchKeepsForSpeedOnlyWhatIsOfferedHarmlessAndFaster(t *testing.T) {
	offers := func(c catalog.Candidate) bool { return c.Value("DecodeNoCopyString").Off }
	s := NewSearch(parse(t, "goccy/auto"), decide.AutoRule{}, candidate.Std(), offers)
	search(t, s, example("map", func(on func(string) bool) bool { return !on("UnorderedMap") }))
	left := names(s.ForSpeed())
	if slices.Contains(left, "UnorderedMap") || slices.Contains(left, "DecodeNoCopyString") || len(left) < 2 {
		t.Fatalf("got %v", left)
	}
	s.KeepFaster(map[candidate.Option]result.OptionSpeedup{{Name: "DisableHTMLEscape"}: {}})
	if got := fmt.Sprint(s.Candidate().ExtraOptions()); got != "[DisableHTMLEscape]" || s.Chosen()[0].Faster == nil {
		t.Errorf("got %s", got)
	}
}

func TestFixDoesWithoutAnOptionThatTheVersionLacks(t *testing.T) {
	lacking := func(lacks func(candidate.Option) bool) Example {
		e := needing("Deterministic")
		run := e.Run
		e.Run = func(ctx context.Context, c catalog.Candidate) ([]result.Finding, error) {
			if slices.ContainsFunc(c.ExtraOptions(), lacks) {
				return nil, check.ErrNotRun
			}
			return run(ctx, c)
		}
		return e
	}
	fix, err := new(Fixer).Fix(t.Context(), parse(t, "jsonv2"), lacking(func(o candidate.Option) bool { return o.Name == "EscapeForJS" }))
	if err != nil || fmt.Sprint(fix) != "[Deterministic]" {
		t.Errorf("without one option: got %v, %v", fix, err)
	}
	_, err = new(Fixer).Fix(t.Context(), parse(t, "jsonv2"), lacking(func(candidate.Option) bool { return true }))
	if !errors.Is(err, check.ErrNotRun) {
		t.Errorf("without any option: got %v", err)
	}
}
