package recorder

import "math/bits"

// A Structure is the set of a document's features. A feature is a kind of value at a
// path of keys, such as an empty string at /user/name. Array indexes are not part of a path.
// The size class of the whole document is a feature too.
// Each feature is hashed to one bit, so now and then two count as the same.
type Structure [128]uint64

// The kinds of value that are not named by their first byte, as objects and literals are.
const (
	emptyValue = 256 + iota
	plainString
	number
	longNumber
	// cutValue is a string, an array or an object that does not end.
	cutValue
	// Each of the [textKinds] and each [SizeClass] is a kind too, counted from these.
	firstTextKind  = 512
	firstSizeClass = 1024
)

// Scan sets s to the structure of data, which need not be valid JSON.
func (s *Structure) Scan(data []byte) {
	*s = Structure{}
	s.set(0, firstSizeClass+uint64(ClassOfSize(len(data))))
	// open has the paths of the arrays and objects around the current value. Deep nesting wraps around.
	var open [64]uint64
	var depth uint
	var path uint64
	var previous byte
	for i := 0; i < len(data); {
		first := data[i]
		end := i + 1
		switch first {
		case ' ', '\t', '\r', '\n':
			i++
			continue
		case ',', ':':
		case '{', '[':
			s.set(path, uint64(first))
			depth++
			open[depth%uint(len(open))] = path
			path = scramble(path + uint64(first))
		case '}', ']':
			path = open[depth%uint(len(open))]
			depth--
			if previous == '{' || previous == '[' {
				s.set(path, emptyValue)
			}
		case '"':
			stringEnd, kinds, isCut := scanString(data, end)
			end = stringEnd
			if isKey(data[end:]) {
				path = hashKey(open[depth%uint(len(open))], data[i:end])
			} else {
				s.setString(path, data[i:end], kinds, isCut)
			}
		default:
			end = s.scanLiteral(data, i, path)
		}
		previous = first
		i = end
	}
	if depth != 0 {
		s.set(path, cutValue)
	}
}

// setString adds the features of a string, whose text includes its quotes.
func (s *Structure) setString(path uint64, text []byte, kinds textKinds, isCut bool) {
	switch {
	case isCut:
		s.set(path, cutValue)
	case len(text) == len(`""`):
		s.set(path, emptyValue)
	case kinds == 0:
		s.set(path, plainString)
	}
	for ; kinds != 0; kinds &= kinds - 1 {
		s.set(path, firstTextKind+uint64(bits.TrailingZeros64(uint64(kinds))))
	}
}

// isKey reports whether the string before rest is the key of a member.
func isKey(rest []byte) bool {
	for _, c := range rest {
		if c > ' ' {
			return c == ':'
		}
	}
	return false
}

// scanLiteral adds the features of a number, true, false, null or stray text, and returns its end.
func (s *Structure) scanLiteral(data []byte, start int, path uint64) (end int) {
	first := data[start]
	isNumber := first == '-' || '0' <= first && first <= '9'
	for end = start + 1; end < len(data); end++ {
		c := data[end]
		if c <= ' ' || c == ',' || c == '}' || c == ']' || c == '"' {
			break
		}
		if isNumber && (c == '.' || c == 'e' || c == 'E') {
			s.set(path, uint64(c))
		}
	}
	if isNumber {
		s.set(path, number)
	}
	if first < '1' || first > '9' {
		s.set(path, uint64(first))
	}
	const exactDigits = 15 // in a float64
	if isNumber && end-start > exactDigits {
		s.set(path, longNumber)
	}
	return end
}

func hashKey(parent uint64, key []byte) uint64 {
	for _, c := range key {
		parent = parent*31 + uint64(c)
	}
	return scramble(parent)
}

func (s *Structure) set(path, kind uint64) {
	bit := scramble(path^kind<<32) % uint64(len(s)*64)
	s[bit/64] |= 1 << (bit % 64)
}

// CountNew returns the number of features that s has and known has not.
func (s *Structure) CountNew(known *Structure) int {
	count := 0
	for i := range s {
		count += bits.OnesCount64(s[i] &^ known[i])
	}
	return count
}

// Add adds the features of other to s.
func (s *Structure) Add(other *Structure) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *Structure) hash() uint64 {
	var hash uint64
	for i, word := range s {
		if word != 0 {
			hash = scramble(scramble(hash+uint64(i)) ^ word)
		}
	}
	return hash
}
