package wording

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Warning returns a warning's message, made from its code, paths and arguments.
func Warning(w result.Warning, baseline candidate.ID) string {
	switch w.Code {
	case result.UnstableBaseline:
		if baseline.AtBase {
			return "the revision's own JSON varies from call to call, so it was not compared at " + paths(w.Paths, 4)
		}
		if !baseline.IsStandard() {
			return fmt.Sprintf("the baseline %s gives different results from call to call at %s, so what varies there was not "+
				"compared; unless a marshaler of yours does that, check it against --baseline std", baseline, paths(w.Paths, 5))
		}
		return fmt.Sprintf("%s itself gives different results from call to call at %s, so what varies there was not compared; "+
			"look for a marshaler that reads the clock, random numbers or a map's order", baseline.Title(), paths(w.Paths, 5))
	case result.UnsortedBaseline:
		return "the baseline " + baseline.String() + " writes the keys of maps in a random order, so their order was not compared"
	case result.OpaqueValues:
		return fmt.Sprintf("decoded values hold a function, channel or unsafe pointer at %s, "+
			"and what is behind it was not compared", paths(w.Paths, 5))
	case result.WritesInput:
		if !baseline.IsStandard() {
			return "the baseline " + baseline.String() + ", or an UnmarshalJSON method, writes into the bytes that it is given; " +
				"whoever does that is timed on a copy, and the times include making it"
		}
		return "an UnmarshalJSON method writes into the bytes that it is given, which belong to its caller; " +
			"decoding is timed on a copy, and the times include making it"
	case result.Uncompared:
		return "no candidate could be compared with " + baseline.Title() + "; the report says why"
	}
	if w.Args == nil {
		return summary(w)
	}
	if message := aboutSamples(w); message != "" {
		return message
	}
	if message := aboutCode(w, baseline); message != "" {
		return message
	}
	if message := aboutRun(w, baseline); message != "" {
		return message
	}
	return summary(w)
}

// summary words a warning that another release stored, and whose own message must
// not be shown. Its arguments are missing, or its code is unknown.
func summary(w result.Warning) string {
	switch w.Code {
	case result.IgnoredKeys:
		return "the type ignores keys in the samples: " + paths(w.Paths, 6)
	case result.UnfilledFields:
		return "no sample fills these fields: " + paths(w.Paths, 6)
	case result.OtherType:
		return "the samples would fit another type, or need --at"
	case result.SwapDidNotRun:
		return "no swapped call site of a deep candidate is known to run on the samples"
	}
	return string(w.Code) + " " + result.Redacted
}

// aboutSamples words the warnings about the samples, and returns "" for any other.
func aboutSamples(w result.Warning) string {
	a := w.Args
	switch w.Code {
	case result.IgnoredKeys:
		message := fmt.Sprintf("%s ignores %s in the samples (%.0f%% of their bytes): %s",
			a.Target, units.Count(a.Count, "key"), 100*a.Share, paths(w.Paths, 6))
		if a.MostlySkipped {
			message += "; this mostly times skipping, so check that it is the right type"
		}
		return message
	case result.UnfilledFields:
		return fmt.Sprintf("no sample fills %s of %s: %s; add samples that do, or the results say little about them",
			units.Count(a.Count, "field"), a.Target, paths(w.Paths, 6))
	case result.SkippedFiles:
		names := strings.Join(a.Samples, ", ")
		if more := a.Count - len(a.Samples); more > 0 {
			names += fmt.Sprintf(" and %d more", more)
		}
		return fmt.Sprintf("left out %s of other kinds; name any that is a sample: %s", units.Count(a.Count, "file"), names)
	case result.SkippedInvalid:
		places := strings.Join(a.Samples, ", ")
		if a.Count > len(a.Samples) {
			places += ", …"
		}
		return fmt.Sprintf("left out %s as invalid (%s in all), at %s",
			units.Count(a.Count, "value"), units.Size(float64(a.Bytes)), places)
	case result.ArrayElements:
		message := fmt.Sprintf("%s cannot take an array, so the documents are the %s of %s",
			a.Target, units.Count(a.Total, "element"), units.Count(a.Count, "array"))
		if a.ListType != "" {
			message += "; if your program reads them whole, give the type " + a.ListType
		}
		return message
	case result.OtherType:
		return strings.Join(a.Samples, ", ") + " " + strings.Join(otherTypeAdvice(a), "; or it ")
	case result.Indented:
		return fmt.Sprintf("%.0f%% of the documents is indentation, which is quick to skip and inflates MB/s; "+
			"if your program gets them without, add --compact", 100*a.Share)
	case result.IncompleteValues:
		return fmt.Sprintf("encoding/json builds the values of %s that every candidate encodes, and misses data that the baseline "+
			"reads, at %s; encoding is checked and timed without that", a.Target, paths(w.Paths, 5))
	case result.LossyRoundTrip:
		if a.Share > 0 {
			return fmt.Sprintf("encoding %s drops nearly all the data that decoding reads (%.0f%% of the samples' bytes), so the "+
				"results for encode say little; if your program only decodes it, use --ops decode", a.Target, math.Floor(100*a.Share))
		}
		return fmt.Sprintf("left out %d of %s of %s that tests encoded, since decoding the JSON does not give the value back; "+
			"probes still cover the type", a.Count, units.Count(a.Total, "recorded value"), a.Target)
	}
	return ""
}

func otherTypeAdvice(a *result.WarningArgs) []string {
	var advice []string
	if a.ElementType != "" {
		advice = append(advice, "is one element, and not a list: give the type "+a.ElementType)
	}
	if a.MapType != "" {
		advice = append(advice, "would fit a map: give the type "+a.MapType)
	}
	switch {
	case a.At != "" && a.TargetIsList:
		advice = append(advice, "holds the list in an envelope: add --at "+a.At)
	case a.At != "":
		advice = append(advice, "holds the type in an envelope: add --at "+a.At)
	}
	return advice
}

// aboutCode words the warnings about the user's code, and returns "" for any other.
func aboutCode(w result.Warning, baseline candidate.ID) string {
	a := w.Args
	swapped := "encoding/json"
	if baseline != candidate.Std() {
		swapped = "a JSON library"
	}
	switch w.Code {
	case result.GeneratedCode:
		return fmt.Sprintf("%s has an UnmarshalJSON method beside easyjson's, "+
			"so every candidate, %s too, likely runs easyjson's code; "+
			"generate with -no_std_marshalers to compare the libraries", a.Target, baseline.Title())
	case result.NotConcurrent:
		var failures []string
		for _, row := range a.Rows {
			c := cause.Cause{Code: a.Cause, Details: cause.Details{During: cause.ConcurrentCalls, Goroutines: row.Goroutines}}
			failures = append(failures, fmt.Sprintf("on %s, %s itself %s", row.Op, baseline.Title(), Explanation(c, baseline)))
		}
		culprit := "your marshalers"
		if !baseline.IsStandard() {
			culprit = "it or your marshalers"
		}
		return strings.Join(failures, "; ") + ", so " + culprit + " likely share state without a lock; only one goroutine is used"
	case result.FaultyBaseline:
		return "over many calls, the baseline " + baseline.String() + " itself " + Explanation(cause.Of(a.Cause), baseline) +
			", so its times may be too good, and the same fault in a candidate may go unseen; check it against --baseline std"
	case result.WhiteSpaceVaries:
		return "the marshalers of " + units.List(a.Types, 4) + " are likely to call protojson, which adds spaces in about every " +
			"second build; a library that does not compact what marshalers write can be identical in one build and not in the next"
	case result.MarshalersUseLibrary:
		return marshalersUseLibrary(a, baseline)
	case result.InitChangesRuntime:
		return fmt.Sprintf("an init function changes %s; that was undone, so the figures are for the stated condition, "+
			"and your program may run under another; --gc and --cpu can measure yours", strings.Join(a.Settings, " and "))
	case result.CodeNotSearched:
		return "the calls of " + swapped + " in " + units.List(a.Files, 4) + " are not known, because of a syntax error or a " +
			"build constraint; read the findings that are not counted too"
	case result.OuterOnly:
		return "the marshalers of " + a.Target + " call encoding/json, which a candidate without +deep leaves as it is; " +
			"--swap both checks the whole switch too"
	case result.CallsNotSwapped:
		return "the marshalers of " + a.Target + " have calls of " + swapped + " that were not swapped for " +
			units.List(candidate.Strings(a.Candidates), 6) + "; try lists them, with the reasons"
	case result.UnreachedBehindMarshaler:
		return "the marshalers of " + a.Target + " hand values to " + swapped + " whose types could not be probed (" +
			units.List(a.Types, 6) + "); add samples that have them, or check each such type by itself"
	case result.GeneratorFails:
		return fmt.Sprintf("the command %s fails on %s, %s; the results are for code that marshalbench generated in another way",
			units.List(candidate.Strings(a.Candidates), 6), a.Target, obstacle(a.Obstacle))
	case result.SwapDidNotRun:
		ids := units.List(candidate.Strings(a.Candidates), 6)
		switch {
		case a.Cause != "":
			return "not all call sites of " + ids + " could be counted: it " + Fault(a.Cause)
		case a.Error != "":
			return "not all call sites of " + ids + " could be counted: it " + a.Error
		}
		return "no swapped call site ran for " + ids + ", so the deep swap had no effect; add samples that reach your marshalers"
	}
	return ""
}

// obstacle says why a generator's command fails on a type, and what to do about it.
func obstacle(o result.Obstacle) string {
	switch o {
	case result.GenericName:
		return "since it misspells a generic type's argument (declare a type for that instance, as in type Items Page[Item])"
	case result.ImportClash:
		return "since its code imports a package as json, and yours declares that name (rename yours)"
	case result.PackageMain:
		return "since it cannot import package main (move the type to another package)"
	case result.NoMethods:
		return "since it needs a type without type parameters that is declared outside functions"
	}
	return "for the reason " + string(o)
}

// paths lists the first few JSON Pointers.
func paths(pointers []string, most int) string {
	names := slices.Clone(pointers)
	if i := slices.Index(names, ""); i >= 0 {
		names[i] = "the top level"
	}
	return units.List(names, most)
}

// rows lists the first few rows, as in "goccy decode (gc each)".
func rows(all []result.Row, most int) string {
	var names []string
	for _, row := range all {
		names = append(names, row.Label(row.Candidate.String()+" "+string(row.Op)))
	}
	return units.List(names, most)
}
