package measure

import (
	"cmp"
	"slices"
)

// leastPart is the size in bytes below which documents are not shared out.
const leastPart = 12e6

// A part is the documents of one fork. All candidates get the same.
type part struct {
	documents [][]byte
	// scale turns a time per document of this part into one per document of all.
	scale float64
}

// shareOut splits very many documents into parts of about equal size, which the
// forks take in turn. Each document is still timed, and as often as any other,
// but a run does not take eight passes over all of them.
func shareOut(documents [][]byte) []part {
	total := 0
	for _, d := range documents {
		total += len(d)
	}
	for n := Forks; n > 1; n /= 2 {
		if float64(total) < leastPart*float64(n) {
			continue
		}
		parts, sizes := deal(documents, n)
		if float64(slices.Max(sizes)) > 1.1*float64(slices.Min(sizes)) {
			continue
		}
		for i := range parts {
			parts[i].scale = float64(total) / float64(len(documents)) * float64(len(parts[i].documents)) / float64(sizes[i])
		}
		return parts
	}
	return []part{{documents, 1}}
}

// deal gives each document, largest first, to the part that has least, so that
// all get their share of large and small ones. Each part keeps the user's order.
func deal(documents [][]byte, n int) (parts []part, sizes []int) {
	order := make([]int, len(documents))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(documents[b]), len(documents[a])) })
	owners, sizes := make([]int, len(documents)), make([]int, n)
	for _, i := range order {
		owners[i] = slices.Index(sizes, slices.Min(sizes))
		sizes[owners[i]] += len(documents[i])
	}
	parts = make([]part, n)
	for i, owner := range owners {
		parts[owner].documents = append(parts[owner].documents, documents[i])
	}
	return parts, sizes
}

// Spread returns the list from which goroutine w of n takes documents w, w+n, and
// so on. If that would leave some waiting for others, each gets all of them.
func Spread(documents [][]byte, n int) [][]byte {
	sizes := make([]int, n)
	for i, d := range documents {
		sizes[i%n] += len(d)
	}
	if n == 1 || len(documents) >= 8*n && float64(slices.Max(sizes)) <= 1.05*float64(slices.Min(sizes)) {
		return documents
	}
	var copies [][]byte
	for _, d := range documents {
		copies = append(copies, slices.Repeat([][]byte{d}, n)...)
	}
	return copies
}
