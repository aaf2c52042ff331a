package result

import (
	"cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Swap records how calls of encoding/json were rewritten for a deep candidate, in the
// packages that the target is built from.
type Swap struct {
	Candidate candidate.ID `json:"candidate"`
	// Sites counts the call sites that were swapped, and Ran those of them that ran on the samples.
	Sites int `json:"sites"`
	Ran   int `json:"ran"`
	// Stayed lists the places that still use encoding/json, or already used another library.
	Stayed []Site `json:"stayed,omitempty"`
	// Dependencies are the third-party modules whose calls were swapped too. The user
	// could not change those in a real switch.
	Dependencies []string `json:"dependencies,omitempty"`
	// GoLine is the version to which the library raises the go line of go.mod, if it does.
	GoLine string `json:"go_line,omitempty"`
}

// Swap returns what was changed for a deep candidate, or nil.
func (w *Workload) Swap(id candidate.ID) *Swap {
	for i := range w.Swaps {
		if w.Swaps[i].Candidate == id {
			return &w.Swaps[i]
		}
	}
	return nil
}

// A Site is a place in the user's code.
type Site struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Name is what is used there, such as json.Decoder, and Reason says why it is listed.
	Name   string `json:"name"`
	Reason string `json:"reason,omitempty"`
}

// Compare orders sites by file and line.
func (s Site) Compare(other Site) int {
	return cmp.Or(cmp.Compare(s.File, other.File), cmp.Compare(s.Line, other.Line))
}
