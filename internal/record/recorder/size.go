package recorder

import "math/bits"

// A SizeClass is the same for documents of about one size. Those under 64 bytes are in
// class 0, and each further class is for documents that are four times as large.
type SizeClass int

// ClassOfSize returns the class of a document with so many bytes.
func ClassOfSize(size int) SizeClass {
	return SizeClass((bits.Len(uint(size)/64) + 1) / 2)
}
