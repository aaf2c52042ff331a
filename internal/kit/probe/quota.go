package probe

// A Quota keeps the number of probes in step with the variety in a type, and not
// with its size. Every place gets a few probes, and the first of each sort get all.
type Quota struct {
	seen  map[string]int
	total int
}

// Grants reports whether one more place of a sort gets all probes.
func (q *Quota) Grants(sort string) bool {
	const ofEachSort, inAll = 2, 80
	if q.seen == nil {
		q.seen = map[string]int{}
	}
	q.seen[sort]++
	granted := q.seen[sort] == 1 && q.total < inAll || q.seen[sort] <= ofEachSort && q.total < inAll/4
	if granted {
		q.total++
	}
	return granted
}

// MaxVisits is how often a struct type is entered, and any other within itself.
const MaxVisits = 2
