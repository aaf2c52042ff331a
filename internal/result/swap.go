package result

// DeepSuffix ends the id of a candidate for which the calls of encoding/json in the user's code were changed too.
const DeepSuffix = "+deep"

// A Swap says what was changed for a deep candidate.
type Swap struct {
	Candidate string `json:"candidate"`
	// Sites counts the call sites that were swapped, and Ran those of them that ran on the samples.
	Sites int `json:"sites"`
	Ran   int `json:"ran"`
	// Stayed lists what stayed on encoding/json, or already uses another library.
	Stayed []Site `json:"stayed,omitempty"`
}

// A Site is a place in the user's code.
type Site struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Name is what is used there, such as json.Decoder, and Reason why it is listed.
	Name   string `json:"name"`
	Reason string `json:"reason,omitempty"`
}
