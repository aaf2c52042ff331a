// Package swap rewrites Go code from encoding/json to another library.
//
// [Load] parses and type-checks the user's packages once, and finds every use of
// encoding/json in them. [Program.Rewrite] then applies one library's
// [catalog.RewriteRules] to those uses. For sonic/std,
//
//	data, err := json.Marshal(order)
//
// becomes
//
//	data, err := sonic.ConfigStd.Marshal(order)
//
// and the imports change to match. Uses are found by syntax and types, never by
// text. Whatever the library cannot take over stays on encoding/json, and is
// listed with the reason. The files on disk are not touched: the result is a list
// of changes, and the same changes are measured, tested and printed by [Patch].
//
// # Streams
//
// A call of Marshal can be swapped on its own. A json.Decoder or json.Encoder,
// here called a stream, cannot: every variable, field and parameter that one
// value passes through must have the same type. So Load sorts the code that
// handles streams into groups, and records what each group requires of a library.
// In
//
//	dec := json.NewDecoder(r)
//	token, err := dec.Token()
//
// the variable dec puts both statements in one group, which requires the method
// Decoder.Token. If the library lacks it, the whole group stays on encoding/json.
//
// # Other questions
//
// [Program.Risks] lists what a rewrite leaves undone. [Program.Reliance] finds the
// code that relies on each part of encoding/json. [Program.Reach] tells whether a
// type's marshalers call encoding/json. [Program.Counting] rewrites so that a test
// run shows which of the swapped calls it executes.
package swap
