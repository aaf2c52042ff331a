package measure

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

const (
	// minPartBytes is the smallest average size of a part. Smaller workloads are not split.
	minPartBytes = 6e6
	// maxParts is low, since every part needs a fork.
	maxParts = 12
)

// A part is the documents that one fork times. All candidates get the same part.
type part struct {
	documents [][]byte
	// scale converts a time per document of this part into a time per document of the whole
	// workload. It is the ratio of their average document sizes.
	scale float64
}

// splitIntoParts splits a large workload into as many parts of about equal size as it can, which
// the forks take in turn. Every document is still timed, and as often as any other, but not in
// every fork. Any other workload is a single part.
func splitIntoParts(documents [][]byte) []part {
	const maxSizeRatio = 1.1
	total := 0
	for _, d := range documents {
		total += len(d)
	}
	for n := maxParts; n > 1; n-- {
		if float64(total) < minPartBytes*float64(n) {
			continue
		}
		parts, sizes := distribute(documents, n)
		if !isBalanced(sizes, maxSizeRatio) {
			continue
		}
		averageSize := float64(total) / float64(len(documents))
		for i := range parts {
			parts[i].scale = averageSize * float64(len(parts[i].documents)) / float64(sizes[i])
		}
		return parts
	}
	return []part{{documents: documents, scale: 1}}
}

// scaleToSumOfParts scales the times of forks that took some parts in turn. Forks are combined by their geometric
// mean, but the times of parts add up. So a part that is much slower than the others would count too little.
func scaleToSumOfParts(forks []float64, parts int) []float64 {
	if parts <= 1 {
		return forks
	}
	byPart := make([][]float64, min(parts, len(forks)))
	for fork, ns := range forks {
		byPart[fork%parts] = append(byPart[fork%parts], ns)
	}
	var mean float64
	for _, ofPart := range byPart {
		mean += stats.Typical(ofPart) / float64(len(byPart))
	}
	factor := mean / stats.Typical(forks)
	return lists.Map(forks, func(ns float64) float64 { return factor * ns })
}

// distribute divides the documents among n parts, and returns these with their sizes in bytes.
// Each document, largest first, goes to the part that is smallest so far, so that every part
// gets both large and small ones. Within a part, the documents keep the user's order.
func distribute(documents [][]byte, n int) (parts []part, sizes []int) {
	largestFirst := make([]int, len(documents))
	for i := range largestFirst {
		largestFirst[i] = i
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int {
		return cmp.Compare(len(documents[b]), len(documents[a]))
	})

	partOf := make([]int, len(documents))
	sizes = make([]int, n)
	for _, i := range largestFirst {
		smallest := slices.Index(sizes, slices.Min(sizes))
		partOf[i] = smallest
		sizes[smallest] += len(documents[i])
	}
	parts = make([]part, n)
	for i, p := range partOf {
		parts[p].documents = append(parts[p].documents, documents[i])
	}
	return parts, sizes
}

// isBalanced reports whether the largest size is at most maxRatio times the smallest.
func isBalanced(sizes []int, maxRatio float64) bool {
	return float64(slices.Max(sizes)) <= maxRatio*float64(slices.Min(sizes))
}

// Spread returns the list of documents for a worker with n goroutines, in which goroutine g
// takes the documents g, g+n, g+2n and so on. If that would give some goroutines more work
// than others, each document is repeated n times, so that every goroutine gets all of them.
func Spread(documents [][]byte, n int) [][]byte {
	const minDocumentsEach, maxSizeRatio = 8, 1.05
	if n == 1 {
		return documents
	}
	sizes := make([]int, n)
	for i, d := range documents {
		sizes[i%n] += len(d)
	}
	if len(documents) >= minDocumentsEach*n && isBalanced(sizes, maxSizeRatio) {
		return documents
	}
	var repeated [][]byte
	for _, d := range documents {
		repeated = append(repeated, slices.Repeat([][]byte{d}, n)...)
	}
	return repeated
}
