package catalog

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit"
)

func TestGeneratedAdaptersAreCurrent(t *testing.T) {
	for _, c := range WithAdapterFiles() {
		files, err := c.AdapterFiles(nil)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range files {
			got, err := fs.ReadFile(kit.Source(), name)
			if err != nil || string(got) != want {
				t.Errorf("%s is missing or out of date; run go generate ./internal/adaptergen", name)
			}
		}
	}
}

func TestAnAdapterForAnOlderVersionDoesWithoutWhatThatLacks(t *testing.T) {
	files, err := mustParse(t, "goccy").AdapterFiles([]string{"DecodeNoCopyString", "DecodeFieldPriorityFirstWin"})
	if err != nil {
		t.Fatal(err)
	}
	source := files["codec/goccy/options"+GeneratedSuffix]
	for text, want := range map[string]bool{
		"gojson.UnorderedMap()": true, "gojson.DecodeNoCopyString": false, "DecodeOptionFunc": false, "UnmarshalWithOption": false,
	} {
		if strings.Contains(source, text) != want {
			t.Errorf("has %s: got %t, want %t", text, !want, want)
		}
	}
}
