// Package testenv gives the user's tests the environment that plain go test would.
//
// The go command that builds the tests needs variables such as GOWORK and GOFLAGS, and
// would pass them on to the tests. There they break every test that runs the go command
// on a module of its own. So go test is told with -exec to start each test binary through
// a small program, the launcher, which puts the user's own values back.
//
// A test that builds the user's program must still get the swap. So on the swapped side, a
// copy of the launcher is the first "go" on the PATH. It runs the real go command, in the
// swapped workspace if the command builds the user's modules, and unchanged otherwise.
//
// Package [launcher] is that program. It is built from the [Source] with the user's toolchain.
package testenv

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed launcher/*.go
var source embed.FS

const mainFile = `package main

import "testenv/launcher"

func main() { launcher.Main() }
`

// Source returns the files of a module whose main package is the launcher, by path.
func Source() (map[string]string, error) {
	files := map[string]string{"go.mod": "module testenv\n\ngo 1.26\n", "main.go": mainFile}
	paths, err := fs.Glob(source, "launcher/*.go")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		content, err := source.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[path] = string(content)
	}
	return files, nil
}
