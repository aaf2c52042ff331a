package result

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Swap says what was changed for a deep candidate, in the packages that the target is built from.
type Swap struct {
	Candidate candidate.ID `json:"candidate"`
	// Sites counts the call sites that were swapped, and Ran those of them that ran on the samples.
	Sites int `json:"sites"`
	Ran   int `json:"ran"`
	// Stayed lists what stayed on encoding/json, or already uses another library.
	Stayed []Site `json:"stayed,omitempty"`
	// Dependencies are the modules that were swapped although they are not the user's to change.
	Dependencies []string `json:"dependencies,omitempty"`
	// GoLine is the version to which the library raises the go line of go.mod, if it does.
	GoLine string `json:"go_line,omitempty"`
}

// Swap returns what was changed for a deep candidate, or nil.
func (w *Workload) Swap(id candidate.ID) *Swap {
	if i := slices.IndexFunc(w.Swaps, func(s Swap) bool { return s.Candidate == id }); i >= 0 {
		return &w.Swaps[i]
	}
	return nil
}

// A Site is a place in the user's code.
type Site struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Name is what is used there, such as json.Decoder, and Reason why it is listed.
	Name   string `json:"name"`
	Reason string `json:"reason,omitempty"`
}
