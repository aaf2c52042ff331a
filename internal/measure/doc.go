// Package measure times candidates so that they can be compared on a machine whose speed
// keeps changing.
//
// # One run, step by step
//
// Take the candidates std and sonic, and the operation decode.
//
//  1. The run has three series: std, sonic and the control, which is std timed a second
//     time. A series is one candidate in one operation under one condition (series.go).
//  2. A pilot estimates how long a call takes and how often the garbage collector runs
//     (pilot.go). That gives each series its plan for a fork (plan.go), and says which
//     series are close calls. A pilot's times are never reported.
//  3. A fork starts a fresh worker for each series and warms it up (runner.go). So luck in
//     a process's memory shows as noise between forks, and does not pass for a difference
//     between candidates.
//  4. Within a fork, the workers take turns, in a new random order in each round (fork.go).
//     A turn is a slice of about half a millisecond (pace.go). When the machine slows down,
//     it slows all three alike.
//  5. Off the clock, each worker shows that its results are still right (verify.go).
//  6. A fork's slices give one time per document for each series, with its garbage
//     collections and without the machine's stalls (estimate.go).
//  7. With a fixed time there are eight forks or more. Otherwise the clear losers leave early,
//     and the close calls go on until the control shows little enough noise (budget.go).
//  8. A speed-up and its interval come from the pairs of times of a candidate and its
//     baseline (summary.go).
//
// # Terms
//
// A call encodes or decodes one document, and a pass is one call for each document. A GC
// cycle is the stretch from one garbage collection to the next. A fork's phase is how far
// into a GC cycle it starts. A layout is one order of a program's functions in memory.
//
// # Large workloads
//
// If there are very many documents, each fork times only a part of them (parts.go). If the
// workers do not fit into memory together, a fork runs them in groups (groups.go).
package measure
