// Package check compares what each candidate makes of the documents with what the
// baseline makes of them, and gives the verdicts.
//
// # One document, step by step
//
// Take the document {"tags":null}, a target with a field Tags []string, and the
// operation encode.
//
//  1. The host sends the document to the baseline's worker. The worker builds the
//     Go value, encodes it, and sends back an observation: a dump of the value and
//     the bytes {"tags":null}. If the baseline fails here, the sample is wrong, and
//     the check ends with an error (baseline.go).
//  2. Each candidate's worker gets the same document. Say that jsonv2 observes the
//     bytes {"tags":[]}. A worker that crashes or hangs is replaced (session.go).
//  3. The two observations are compared (compare.go). That gives one mismatch, of
//     the kind value, at /tags, with the cause other-json-type.
//  4. Before a candidate is blamed, the baseline runs the document again in a second
//     process (rerun.go). A marshaler may read the clock or walk a map. If the
//     baseline differs from itself in the same way, the mismatch is excused and its
//     place is listed as uncompared. Here it writes null every time.
//  5. The mismatch becomes a finding. Later documents with the same cause only add
//     their paths to it, and are counted (findings.go).
//  6. The worst finding gives the operation's verdict: here, differs (samples.go).
//
// # Probes
//
// After the samples come the probes: inputs that package probe makes up from the
// target and the documents. They take the same steps (proberun.go), except that the
// baseline may refuse one, and the candidate then has to refuse it too. A finding on
// a probe is called a hazard. Hazards are grouped by cause (hazards.go), and each is
// shrunk to a small example (shrink.go).
//
// When both sides refuse a probe, their errors are compared (errors.go). The other calls of
// encoding/json get probes too (calls.go), some of which are a series of calls on one stream
// (scripts.go). Last, a few documents are timed at several sizes (growth.go). Package reliance
// says which of all those findings count.
//
// Several jobs on one workload share the probes and the baseline's answers through a [Memo].
//
// # Other checks
//
// After the samples of an operation, each candidate is compared with itself over many calls and
// collections (endurance.go). [Timed.Compare] does the same for a worker that has been timed.
// [Stress] compares a candidate with itself when goroutines call it at once.
// [CompareRevisions] compares two builds of one candidate, for the command gate.
//
// The package would rather report a harmless difference than miss one. So nothing is
// normalised before it is compared with the baseline, and step 4 is the only excuse.
package check
