package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := render()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(pageFile)
	if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
		t.Errorf("run go generate ./docs/results: %v\n%s", err, diff)
	}
}
