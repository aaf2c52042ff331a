// Package jsonshare finds the share of a program's CPU time that JSON takes, in a
// pprof profile.
//
// A sample belongs to the outermost function of a JSON library on its stack. So the
// time in a type's marshalers counts, as does the allocating that the library does.
// The time in the reader or writer that the library calls does not, and neither does
// the garbage collector's work in the background.
package jsonshare

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/marshalbench/marshalbench/internal/callstack"
	"github.com/marshalbench/marshalbench/internal/result"
)

const howToProfile = "take a CPU profile while the program is busy, " +
	"from /debug/pprof/profile?seconds=30 or with runtime/pprof.StartCPUProfile"

// A Profile is a CPU profile of the user's program.
type Profile struct {
	// File is the profile's name, as the user typed it.
	File    string
	samples int64
	stacks  []timedStack
}

// A timedStack is the CPU time with some functions on the stack, the outermost first.
type timedStack struct {
	functions []string
	time      float64
}

// Read returns the CPU profile in a file. It does not set File.
func Read(path string) (*Profile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the profile: %w", err)
	}
	if len(data) == 0 {
		return nil, fmt.Errorf("%s is empty; a program writes its profile only when it calls pprof.StopCPUProfile", path)
	}
	p, err := profile.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a pprof profile (%w); %s", path, err, howToProfile)
	}
	summary, err := summarize(p)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return summary, nil
}

// summarize returns the stacks of a profile. Its error reads on from the file's name.
func summarize(p *profile.Profile) (*Profile, error) {
	cpu := valueIndex(p, "cpu")
	if cpu < 0 {
		return nil, fmt.Errorf("is %s, not a CPU profile; %s", kindOf(p), howToProfile)
	}
	count := valueIndex(p, "samples")
	summary := new(Profile)
	hasTime := false
	hasNames := false
	for _, sample := range p.Sample {
		if sample.Value[cpu] < 0 {
			return nil, errors.New("is the difference between two profiles; give one of them")
		}
		functions := callstack.Of(sample)
		slices.Reverse(functions)
		hasTime = hasTime || sample.Value[cpu] > 0
		hasNames = hasNames || len(functions) > 0
		summary.stacks = append(summary.stacks, timedStack{functions, float64(sample.Value[cpu])})
		if count >= 0 {
			summary.samples += sample.Value[count]
		} else {
			// Profiling services often keep only the time.
			summary.samples += max(sample.Value[cpu]/max(p.Period, shortestPeriod), 1)
		}
	}
	switch {
	case !hasTime:
		return nil, errors.New("has no samples; " + howToProfile)
	case !hasNames:
		return nil, errors.New("has no function names; add them with: go tool pprof -proto -output=NEW BINARY PROFILE")
	}
	return summary, nil
}

// SharesOf returns the share of the time that a library takes, by its name in the ids of candidates.
// A name that is no library's, such as that of a user's codec, has no share.
func (p *Profile) SharesOf(library string) *result.ProgramProfile {
	modules := libraryModules()
	times := tally{}
	for _, stack := range p.stacks {
		times[classify(stack.functions, modules)] += stack.time
	}
	summary := times.sharesOf(library)
	summary.File = p.File
	summary.Samples = p.samples
	return summary
}

// shortestPeriod is Go's time between samples, in nanoseconds. It keeps a profile
// that has no counts and no real period from claiming too many samples.
const shortestPeriod = 10e6

// valueIndex returns the index of a type among each sample's values, or -1.
func valueIndex(p *profile.Profile, name string) int {
	return slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == name })
}

// kindOf names a profile that is not about CPU time.
func kindOf(p *profile.Profile) string {
	switch {
	case valueIndex(p, "inuse_space") >= 0 || valueIndex(p, "alloc_space") >= 0:
		return "a heap profile"
	case valueIndex(p, "contentions") >= 0:
		return "a block or mutex profile"
	case len(p.SampleType) > 0:
		return fmt.Sprintf("a profile of %q", p.SampleType[len(p.SampleType)-1].Type)
	}
	return "a profile of nothing"
}
