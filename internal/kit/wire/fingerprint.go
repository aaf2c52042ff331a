package wire

// The constants of the hash FNV-1a.
const (
	hashOffset = 14695981039346656037
	hashPrime  = 1099511628211
)

// FingerprintJSON returns a hash of encoded JSON. It stays the same when the members of an
// object come in another order, as a map's may, and changes with anything else.
func FingerprintJSON(data []byte) uint64 {
	// A level is an open array or object. before is the hash up to its bracket, and members the sum of theirs.
	type level struct {
		isObject        bool
		before, members uint64
	}
	var open []level
	hash := uint64(hashOffset)
	inString, isEscaped := false, false
	for _, b := range data {
		switch {
		case inString:
			inString = b != '"' || isEscaped
			isEscaped = b == '\\' && !isEscaped
		case b == '"':
			inString = true
		case b == '{' || b == '[':
			open = append(open, level{isObject: b == '{', before: hash})
			hash = hashOffset
			continue
		case len(open) == 0:
		case b == ',' && open[len(open)-1].isObject:
			open[len(open)-1].members += scramble(hash)
			hash = hashOffset
			continue
		case b == '}' || b == ']':
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			hash = scramble(closed.before) ^ (closed.members + scramble(hash))
		}
		hash = (hash ^ uint64(b)) * hashPrime
	}
	return hash + uint64(len(data))
}

// scramble spreads a hash over all bits, so that sums of different hashes hardly ever agree.
func scramble(hash uint64) uint64 {
	hash = (hash ^ hash>>32) * hashPrime
	return (hash ^ hash>>29) * hashPrime
}
