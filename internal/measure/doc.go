// Package measure times candidates so that they can be compared on a machine whose speed
// keeps changing.
//
// # One run, step by step
//
// Take the candidates std and sonic, the operation decode, and one second for each.
//
//  1. The run has three series: std, sonic and the control, which is std timed a second
//     time. A series is one candidate in one operation under one condition (series.go).
//  2. A pilot run estimates how long a call takes and how often the garbage collector runs
//     (pilot.go). That gives each series its plan: how many calls to make (plan.go).
//  3. The second is divided among eight forks of 125 ms. A fork starts a fresh worker for
//     each series and warms it up (runner.go). So luck in a process's memory layout shows
//     as noise between forks, and does not pass for a difference between candidates.
//  4. Within a fork, the workers take turns in 25 rounds, in a new random order each time
//     (fork.go). Each turn is a slice of about 5 ms. When the machine slows down, it slows
//     all three alike.
//  5. Off the clock, each worker shows that its results are still right (verify.go).
//  6. Each fork gives one time per document for each series. A speed-up and its interval
//     come from the eight pairs of times of a candidate and its baseline (summary.go).
//
// The number of forks is fixed beforehand. Stopping as soon as an interval looks good
// would report differences that do not exist.
//
// # Terms
//
// A call encodes or decodes one document, and a pass is one call for each document. A GC
// cycle is the stretch from one garbage collection to the next. A fork's phase is how far
// into a GC cycle it starts.
//
// # Large workloads
//
// If there are very many documents, each fork times only a part of them (parts.go). If the
// workers do not fit into memory together, a fork runs them in groups (groups.go).
package measure
