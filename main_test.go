package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the stories that run")

// TestMain makes this test binary serve as the marshalbench that the stories run, so that -race and -cover
// apply to the host.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"marshalbench": main})
}

// TestScripts runs the stories that no package beneath test runs, or those that -run names.
func TestScripts(t *testing.T) {
	storytest.RunRoot(t, *update)
}
