package result

import "github.com/marshalbench/marshalbench/internal/candidate"

// A LibraryUse says that a target's marshalers call a library.
type LibraryUse struct {
	// Library has the configuration too, or the one that is nearest to the code's.
	Library candidate.ID `json:"library"`
	// Ops has decode, encode or both. It is empty for a marshaler in a dependency, of which only the imports are known.
	Ops []Op `json:"ops,omitempty"`
	// Site is the first of the calls.
	Site Site `json:"site"`
	// Stays is set if a deep swap is known to leave some of the calls as they are.
	Stays bool `json:"stays,omitempty"`
}

// IsOfOtherLibrary reports whether the library is not encoding/json.
func (u LibraryUse) IsOfOtherLibrary() bool { return u.Library.Name != candidate.Std().Name }

// IsOf reports whether a candidate is the same library in the same configuration.
func (u LibraryUse) IsOf(id candidate.ID) bool { return u.Library.HasConfigOf(id) }

// RunsIn reports whether the calls stay as they are in a candidate's worker.
func (u LibraryUse) RunsIn(id candidate.ID) bool { return u.Stays || !id.Deep || u.IsOf(id) }

// EncodingDropsData reports whether encoding was found to drop nearly all of the samples' data.
func (w *Workload) EncodingDropsData() bool {
	for _, warning := range w.Warnings {
		if warning.Code == LossyRoundTrip && warning.Args != nil && warning.Args.Share > 0 {
			return true
		}
	}
	return false
}
