package diff

import "bytes"

// fewItems is the number of keys or elements that are compared without allocating memory.
const fewItems = 16

// noPartner is the index in a [keyPair] for the side that lacks the key.
const noPartner = -1

// A keyPair has the indexes of one key in want and in got.
type keyPair struct{ want, got int }

// pairKeys appends a pair for each key, in the order of want. The keys that only got has come
// last. If a key is repeated, its nth occurrence in want is paired with its nth in got.
func pairKeys(pairs []keyPair, want, got [][]byte) []keyPair {
	// Most often the two have the same keys in the same order.
	same := 0
	for same < len(want) && same < len(got) && bytes.Equal(want[same], got[same]) {
		pairs = append(pairs, keyPair{same, same})
		same++
	}

	isPaired := make([]bool, len(got))
	// unpaired has, for each key, its indexes in got that have no partner yet. Few keys are quicker to search.
	var unpaired map[string][]int
	if len(got)-same > fewItems {
		unpaired = indexesByKey(got, same)
	}
	for i := same; i < len(want); i++ {
		partner := noPartner
		indexes := unpaired[string(want[i])]
		switch {
		case unpaired == nil:
			partner = firstUnpaired(want[i], got, isPaired, same)
		case len(indexes) > 0:
			partner = indexes[0]
			unpaired[string(want[i])] = indexes[1:]
		}
		if partner != noPartner {
			isPaired[partner] = true
		}
		pairs = append(pairs, keyPair{i, partner})
	}

	for j := same; j < len(got); j++ {
		if !isPaired[j] {
			pairs = append(pairs, keyPair{noPartner, j})
		}
	}
	return pairs
}

// indexesByKey returns the indexes of each key, from the index first on.
func indexesByKey(keys [][]byte, first int) map[string][]int {
	indexes := map[string][]int{}
	for i := first; i < len(keys); i++ {
		indexes[string(keys[i])] = append(indexes[string(keys[i])], i)
	}
	return indexes
}

// firstUnpaired returns the index of a key among those that are not paired, from the index first on, or noPartner.
func firstUnpaired(key []byte, keys [][]byte, isPaired []bool, first int) int {
	for i := first; i < len(keys); i++ {
		if !isPaired[i] && bytes.Equal(keys[i], key) {
			return i
		}
	}
	return noPartner
}
