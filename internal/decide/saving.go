package decide

import "github.com/marshalbench/marshalbench/internal/result"

// leastSaving is the share of a program's CPU time from which a switch repays its work and its risk.
const leastSaving = 0.05

// WorthASwitch reports whether a saving, as a share of the whole program's CPU time, is large enough to switch for.
func WorthASwitch(saving result.Interval) bool { return saving.Value >= leastSaving }
