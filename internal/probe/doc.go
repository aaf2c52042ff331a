// Package probe makes up the inputs that samples lack: documents with the common mistakes
// and rare forms on which libraries disagree. It adds the value probes that a worker has
// generated (see kit/probe), and returns both as a [Plan]. It knows about kinds of input,
// and nothing about any library.
//
// # One field, step by step
//
// Take a target with the fields ID int8 and Name string, and the sample
// {"ID":1,"Name":"a"}.
//
//  1. A few documents are picked from the samples as examples (examples.go).
//  2. The generator walks the type and the examples together (walk.go). Each position in
//     a document, such as /ID, is a place.
//  3. A place has templates: documents with a hole where it goes (template.go). The
//     smallest is {_}. The next, {_,"Name":"a"}, has the neighbours from the sample too.
//  4. The place gets an ordinary value, from the examples or made up (ordinary.go). That
//     gives {"ID":1}, the background probe. A difference that shows there is not blamed
//     on the probes that follow.
//  5. A mutator replaces the ordinary member with unusual ones (mutator.go, mutations.go):
//     {"ID":null}, {"ID":128}, {"id":1} and so on. Each belongs to a family, such as
//     integer-above-range. The texts are listed in scalars.go and containers.go.
//  6. Last come changes to a whole document, such as cutting it short, and random numbers
//     and strings (whole.go).
//
// # Other calls
//
// A program does more than Marshal and Unmarshal. [Plan.CallSets] repeats some of those probes
// through a Decoder, with each option and with indenting (calls.go). It adds series of calls on
// one stream (streams.go), and texts for functions such as Valid (texts.go). The probes that
// are timed at several sizes are made during the walk (growth.go).
//
// # Keeping the plan small
//
// A class is a set of places for which a library probably runs the same code, such as all
// int8 fields. Every place gets a few probes, and only the first places of each class get
// the full set (places.go). In a very wide type, places of one class also share their
// probes (pack.go).
//
// # Many types
//
// An audit makes a plan for each type of a module. Each ends at the structs that have plans
// of their own, and every place gets the full set. Most of those probes are marked as shared
// (share.go), and package check runs each once for the whole module. Only a probe that has
// shown a difference is run on every alike place.
//
// The same sources give the same probes in the same order. Users keep lists of reviewed
// hazards that depend on this.
package probe
