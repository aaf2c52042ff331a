package decide

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Accept marks the findings that a reviewed result has too: for the same target
// and candidate, with the same cause, and in no new place.
func Accept(r, reviewed *result.Result) {
	firstRelease := loadUncodedWords()
	for _, w := range r.Workloads {
		for _, earlier := range reviewed.Workloads {
			// A review of the differences from one baseline says nothing about those from another.
			if sameTarget(w, earlier) && w.Baseline == earlier.Baseline {
				acceptWorkload(w, earlier, firstRelease)
			}
		}
	}
}

// OtherBaseline returns the baseline of a review that [Accept] passes over for a workload, because
// the workload has another. ok is false if the review is not of that target, or has the same baseline.
func OtherBaseline(w result.Workload, reviewed *result.Result) (_ candidate.ID, ok bool) {
	earlier := lists.Find(reviewed.Workloads, func(earlier result.Workload) bool { return sameTarget(w, earlier) })
	if earlier == nil || earlier.Baseline == w.Baseline {
		return candidate.ID{}, false
	}
	return earlier.Baseline, true
}

// sameTarget goes by the import path too, if the reviewed result has recorded it.
func sameTarget(w, reviewed result.Workload) bool {
	return w.Name == reviewed.Name && (reviewed.Target == "" || w.Target == reviewed.Target)
}

func acceptWorkload(w, reviewed result.Workload, firstRelease uncodedWords) {
	// Redaction hides every key of an inferred type, so a redacted path cannot tell one
	// of its fields from another. That is safe only on the very samples that were reviewed.
	hiddenKeysMatch := !w.Inferred || w.Digest == reviewed.Digest
	for _, c := range w.Checks {
		earlier := reviewed.Check(c.Candidate)
		if earlier == nil {
			continue
		}
		for i, f := range c.Findings {
			covers := func(known result.Finding) bool {
				return sameCause(f, known, firstRelease) && inKnownPlaces(f, known, w.Keys, hiddenKeysMatch)
			}
			if slices.ContainsFunc(earlier.Findings, covers) {
				c.Findings[i].Accepted = true
			}
		}
	}
}

func sameCause(f, known result.Finding, firstRelease uncodedWords) bool {
	if f.Source != known.Source || f.Op != known.Op || f.Kind != known.Kind || f.Type != known.Type {
		return false
	}
	if f.Kind == result.Slow {
		return true // it depends on the machine which inputs pass the margin
	}
	return slices.ContainsFunc(storedForms(f.FullCause()), func(c cause.Cause) bool {
		if known.Cause == "" {
			return isInFirstRelease(c) && known.Explanation == firstRelease.explanation(c)
		}
		return c == known.FullCause()
	})
}

// storedForms returns a cause, and the form in which an earlier release stored it if that is another.
func storedForms(c cause.Cause) []cause.Cause {
	if c.Probe != family.NumberBeyondRange.As(family.Skipped) {
		return []cause.Cause{c}
	}
	earlier := c
	earlier.Probe = family.UnknownKey.Plain()
	return []cause.Cause{c, earlier}
}

// inKnownPlaces reports whether f shows only where the known finding did. keys
// are those that the target declares now, so a field that is new is a new place.
// With hiddenKeysMatch, any other key matches where redaction has hidden one.
func inKnownPlaces(f, known result.Finding, keys []string, hiddenKeysMatch bool) bool {
	switch {
	case f.Cause == cause.KeyOrderVaries:
		return true // which maps come out unsorted is chance
	case f.Kind == result.Error || f.Kind == result.Slow:
		return true // the place is only that of an example
	case len(known.Paths) >= result.MaxPaths:
		return true // the list was cut off
	}
	var knownPlaces []string
	for _, path := range known.AllPaths() {
		knownPlaces = append(knownPlaces, withoutIndexes(path))
	}
	for _, path := range f.AllPaths() {
		matchesRedacted := hiddenKeysMatch && known.IsRedacted() && slices.Contains(known.AllPaths(), redact.Path(path, keys))
		if !matchesRedacted && !slices.Contains(knownPlaces, withoutIndexes(path)) {
			return false
		}
	}
	return true
}

// withoutIndexes returns a path without its indexes, which change with the
// samples, and which redaction writes as *.
func withoutIndexes(path string) string {
	isIndex := func(step string) bool { return strings.Trim(step, "0123456789*") == "" }
	return strings.Join(slices.DeleteFunc(strings.Split(path, "/"), isIndex), "/")
}
