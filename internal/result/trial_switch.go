package result

// A Switch says what a trial starts from, and what it changes besides calls in the user's code.
type Switch struct {
	// From names the libraries whose calls were rewritten.
	From []string `json:"from,omitempty"`
}

// ChangeWasTested reports whether a passing test is built from something that the switch changes.
func (t *Trial) ChangeWasTested() bool { return t.Tested > 0 }
