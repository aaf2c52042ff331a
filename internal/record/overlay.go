package record

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed recorder/*.go
var recorderSource embed.FS

// wrappersSource has the functions that take the place of encoding/json's own. It uses
// that package's unexported names, so it compiles only there.
//
//go:embed wrappers.go.txt
var wrappersSource string

// recorderPath is the import path that the overlay gives the recorder.
const recorderPath = "encoding/json/recorder"

// processSource is the recorder's one file that only the overlay has.
const processSource = `package recorder

// OfProcess has to be a package's variable, since functions such as Marshal have no
// receiver. It is set before any test can change the environment or the directory.
var OfProcess = Start()
`

// Overlay returns the files that make encoding/json record its calls, by absolute path.
// dir is that package's directory, and names has the files that the toolchain builds there.
// The content depends on nothing but those files.
func Overlay(dir string, names []string) (map[string]string, error) {
	overlay := map[string]string{
		filepath.Join(dir, "marshalbench_wrappers.go"): wrappersSource,
		filepath.Join(dir, "recorder", "process.go"):   processSource,
	}
	var patched []string
	for _, name := range names {
		path := filepath.Join(dir, name)
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		changed, functions, err := patch(path, string(source))
		if err != nil {
			return nil, unknownSourceError(err)
		}
		if changed != string(source) {
			overlay[path] = changed
		}
		patched = append(patched, functions...)
	}
	if err := checkAllPatched(patched); err != nil {
		return nil, unknownSourceError(err)
	}

	entries, err := fs.ReadDir(recorderSource, "recorder")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		source, err := recorderSource.ReadFile("recorder/" + entry.Name())
		if err != nil {
			return nil, err
		}
		overlay[filepath.Join(dir, "recorder", entry.Name())] = string(source)
	}
	return overlay, nil
}

// withoutRecording is the way out of every error that keeps the tests from being recorded.
const withoutRecording = "audit without the tests with --record=false"

func unknownSourceError(err error) error {
	return fmt.Errorf("cannot record with this toolchain's encoding/json: %w; upgrade marshalbench, or %s",
		err, withoutRecording)
}
