package pointer

import (
	"slices"
	"testing"
)

func TestPointerAndStepsCorrespond(t *testing.T) {
	tests := []struct {
		pointer string
		steps   []string
	}{
		{"", nil},
		{"/", []string{""}},
		{"/items/0/name", []string{"items", "0", "name"}},
		{"/a~1b/m~0n", []string{"a/b", "m~n"}},
		{"/~01/~10", []string{"~1", "/0"}},
		{"/a//b", []string{"a", "", "b"}},
		{"/\xff\xfe/\xc3~1\x80~0", []string{"\xff\xfe", "\xc3/\x80~"}},
	}
	for _, test := range tests {
		built := ""
		for _, step := range test.steps {
			built = Append(built, step)
		}
		if built != test.pointer {
			t.Errorf("appending %q gives %q, want %q", test.steps, built, test.pointer)
		}
		if got := Steps(test.pointer); !slices.Equal(got, test.steps) {
			t.Errorf("Steps(%q) = %q, want %q", test.pointer, got, test.steps)
		}
	}
}

func TestPlainKeysAreNotCopied(t *testing.T) {
	var got string
	allocations := testing.AllocsPerRun(10, func() { got = Unescape(Escape("plain key")) })
	if got != "plain key" || allocations != 0 {
		t.Errorf("got %q with %v allocations, want the same key with none", got, allocations)
	}
}
