package record

import "github.com/marshalbench/marshalbench/internal/result"

// TotalWork returns the work on documents of all sizes.
func (u Use) TotalWork() result.Work {
	var total result.Work
	for _, work := range u.Work {
		total = total.Plus(work)
	}
	return total
}
