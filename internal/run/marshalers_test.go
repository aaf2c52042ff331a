package run

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/wording"
)

func TestALibraryInsideMarshalersIsWarnedOfWhereItRunsUnderAnotherName(t *testing.T) {
	site := result.Site{File: "a.go", Line: 7}
	for _, test := range []struct {
		library string
		stays   bool
		// rows starts with the baseline. want is a part of the message, or empty for no warning.
		rows, want string
	}{
		{"std", false, "std goccy", ""},
		{"goccy", false, "std goccy", "goccy decodes in every row, and goccy is compared with itself there; --baseline std+deep"},
		{"goccy", false, "std+deep goccy", ""},
		{"goccy", false, "std+deep goccy sonic", "goccy decodes in goccy, sonic; an id with +deep"},
		{"goccy", true, "std+deep goccy+deep", "compared with itself there; no swap can change those calls"},
		{"jsoniter", false, "std goccy goccy+deep", "jsoniter decodes in every row without +deep; --baseline std+deep"},
		{"jsoniter", false, "jsoniter goccy", "jsoniter decodes in every row; an id with +deep"},
		{"jsoniter", false, "jsoniter goccy+deep", ""},
		{"jsonv2", false, "std+deep goccy+deep", "jsonv2 decodes in every row; no swap can change those calls"},
	} {
		call := swap.Call{Site: swap.Site{Site: site, From: candidate.Parse(test.library)}, Op: wire.Decode}
		if catalog.IsSource(call.From.Name) {
			call.Source = call.From.Name
		}
		var stayed []result.Site
		if test.stays {
			stayed = []result.Site{site}
		}
		rows := lists.Map(strings.Fields(test.rows), candidate.Parse)
		got := ""
		for _, w := range marshalerLibraryWarnings("T", libraryUses(swap.Reach{Reached: []swap.Call{call}}, stayed), rows) {
			got += wording.Warning(w, rows[0])
		}
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s in %s: got %q, want %q", test.library, test.rows, got, test.want)
		}
	}
}
