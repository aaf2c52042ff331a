package build

import (
	"slices"
	"testing"
)

func TestAlignmentKeepsTheUsersLinkerFlags(t *testing.T) {
	got := withAlignedFunctions("-X a.b=c", []string{"-trimpath=true", "-ldflags=all=-s"})
	want := []string{"-ldflags=-X a.b=c -funcalign=64", "-trimpath=true", "-ldflags=all=-s -funcalign=64"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
