package main

import (
	"os"
	"testing"
)

func TestGeneratedCodeIsUpToDate(t *testing.T) {
	files, err := generate(t.Context(), "../kit/workload")
	if err != nil {
		t.Fatal(err)
	}
	if len(files) == 0 {
		t.Fatal("nothing was generated")
	}
	for path, want := range files {
		got, err := os.ReadFile(path)
		if err != nil {
			t.Error(err)
		} else if string(got) != want {
			t.Errorf("%s is out of date: run go generate ./...", path)
		}
	}
}

func TestDirectoryWithoutSchemasIsAnError(t *testing.T) {
	if _, err := generate(t.Context(), t.TempDir()); err == nil {
		t.Error("no error")
	}
}
