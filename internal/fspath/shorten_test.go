package fspath

import (
	"strings"
	"testing"
)

func TestShortenKeepsNamesApart(t *testing.T) {
	if got := Shorten("sonic-std"); got != "sonic-std" {
		t.Errorf("a short name became %s", got)
	}
	start := strings.Repeat("x", 300)
	a, b := Shorten(start+"a"), Shorten(start+"b")
	if a == b || len(a) > longestName {
		t.Errorf("got %s and %s", a, b)
	}
}
