// Package swap rewrites Go code from one JSON library to another.
//
// [Load] parses and type-checks the user's packages once, and finds every use of a
// [catalog.Source], such as encoding/json or jsoniter. [Program.Rewrite] then applies one library's
// [catalog.RewriteRules] to those uses. For sonic/std,
//
//	data, err := json.Marshal(order)
//
// becomes
//
//	data, err := sonic.ConfigStd.Marshal(order)
//
// and the imports change to match. Uses are found by syntax and types, never by
// text. Whatever the library cannot take over stays as it is, and is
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
// # Configurations
//
// sonic and jsoniter keep a configuration in a value of the type API: a preset, or a
// frozen Config. Load traces these values like streams, and finds the origins of each,
// so it knows the configuration of every call. A group of API values requires the
// methods that the code calls, and the settings of its origins. The exception is
//
//	var json = jsoniter.ConfigCompatibleWithStandardLibrary
//
// This variable only stands in for an import, so its calls are swapped one by one.
//
// # Helpers
//
// Rules can add declarations to the user's code. A helper with an unexported $name goes into
// each package that needs it (helper*.go). One with an exported $name is declared once for a module,
// in the package internal/jsoncodec (shared*.go), so that a candidate's options are in one place:
//
//	data, err := jsoncodec.Marshal(order)
//
// Other modules cannot name a Decoder or an Encoder of that package, so a group of streams
// that leaves its module stays. A later rewrite with the same rules uses the package again.
// One for json/v2 is also a source, so that its callers can be switched like those of a library.
//
// # Tags
//
// A [Selection] may also have a [TagEdit] for some fields. The caller chooses them, and the rewrite
// only makes them. [Program.EditTags] makes them without swapping any call.
//
// # What a patch leaves
//
// A [Selection] can keep code that the library could take over: the places that the user names, each
// [IncompatibleCall], generated files, the tests that check swapped code, and checks of errors that come from code
// which stays. The files keep*.go decide that, and error_sources.go follows an error to its calls.
//
// # Other questions
//
// [Program.Risks] lists what a rewrite leaves undone. [Program.Reliance] finds the
// code that relies on each part of encoding/json. [Program.Reach] tells whether a
// type's marshalers call a JSON library, and [Program.Calls] which library each call uses.
// [Program.Counting] rewrites so that a test
// run shows which of the swapped calls it executes.
package swap
