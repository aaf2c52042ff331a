package recorder

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestScannerKeepsTheFirstValueOfAStream(t *testing.T) {
	for _, test := range []struct {
		stream, want string
		isComplete   bool
	}{
		{` {"a":[1,"}\\"]} {}`, `{"a":[1,"}\\"]}`, true},
		{`, "a\"b" "c"`, `"a\"b"`, true},
		{":12.5,3", "12.5", true},
		{"null[", "null", true},
		{"true", "true", false},
		{`{"a":`, `{"a":`, false},
		{" \n", "", false},
	} {
		for _, pieceSize := range []int{1, len(test.stream)} {
			var s valueScanner
			for start := 0; start < len(test.stream); start += pieceSize {
				_, _ = s.Write([]byte(test.stream[start : start+pieceSize]))
			}
			if string(s.data) != test.want || s.size != len(test.want) || s.isComplete != test.isComplete {
				t.Errorf("%q in pieces of %d: got %q, complete %t", test.stream, pieceSize, s.data, s.isComplete)
			}
		}
	}
}

func TestKeepsAFailedReadOnlyIfTheLibraryHasReadAllOfIt(t *testing.T) {
	const input = `{"a":"cut`
	for size, want := range map[int]int{4: 0, 100: 1} {
		r := start(t)
		original := strings.NewReader(input)
		var reader io.Reader = original
		call := r.BeginRead(new(int))
		call.WatchReader(nil, &reader)
		_, _ = io.ReadFull(reader, make([]byte, size))
		call.Decoded(errors.New("it is no int"))
		call.End()
		work, documents := logged(t, r)
		if reader != original || work.Calls != 1 || len(documents) != want {
			t.Errorf("after reading %d bytes: %d calls, the documents %+v, and the reader %T", size, work.Calls, documents, reader)
		}
	}
}
