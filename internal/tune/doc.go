// Package tune finds the options with which a library agrees with the baseline.
//
// It starts no process. Its caller hands it examples, each of which is a finding whose
// input can be run again with any options, and it decides which sets of options to run.
//
// # Fixing one finding
//
// Each option has a value with which its library behaves most like encoding/json. [Fixer]
// first gives all options that value. If the finding is still there, no option fixes it. If
// it is gone, the options are taken back in halves, until each that is left is needed.
// That finds options which only work together, in about nine runs for json/v2's 22.
//
// # The configuration auto
//
// A [Search] starts with as little compatibility as the library has: json/v2's defaults, or
// for another library every option that may save time. The caller checks that set in full.
// Each finding that [decide.AutoRule.Counts] adds the options that fix it, and is kept as a witness.
//
// An option can bring a difference of its own. With MatchCaseInsensitiveNames, json/v2 reads
// "user_id" into the field "userID" unless MatchCaseSensitiveDelimiter is set too. So the
// caller checks each new set in full again, until one has no finding that an option fixes.
// [Search.Prune] leaves out each option in turn, and keeps it only if a witness then fails.
//
// The options that are left for speed alone are then timed, and [Search.KeepFaster] drops
// those that gain nothing.
package tune
