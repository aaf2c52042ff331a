package swap

// A Selection says which of a program's code a rewrite may change. The zero value selects all of it.
type Selection struct {
	// From names the libraries whose calls are rewritten, with "std" for encoding/json. If it is empty, all are.
	From []string
}
