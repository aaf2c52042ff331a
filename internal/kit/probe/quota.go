package probe

// MaxVisits limits the walk over recursive and repeated types. A struct type is entered
// this many times in all. Any other type is entered this many times within itself.
const MaxVisits = 2

const (
	// maxFirstPlaces is the number of full sets after which not even a new class gets one.
	maxFirstPlaces = 80
	// maxSecondPlaces is the number of full sets after which the second place of a
	// class no longer gets one.
	maxSecondPlaces = 20
)

// A Quota decides which places get the full set of probes: the first of each class, and
// in a small type the second too. So the number of probes grows with the variety in a
// type, and not with its size. The zero Quota is ready to use.
type Quota struct {
	placesByClass map[string]int
	fullSets      int
}

// AllowFullSet counts one more place of a class, and reports whether it gets the full
// set of probes.
func (q *Quota) AllowFullSet(class string) bool {
	if q.placesByClass == nil {
		q.placesByClass = map[string]int{}
	}
	q.placesByClass[class]++

	allowed := false
	switch q.placesByClass[class] {
	case 1:
		allowed = q.fullSets < maxFirstPlaces
	case 2:
		allowed = q.fullSets < maxSecondPlaces
	}
	if allowed {
		q.fullSets++
	}
	return allowed
}

// HasSeen reports whether a place of a class has been counted.
func (q *Quota) HasSeen(class string) bool { return q.placesByClass[class] > 0 }
