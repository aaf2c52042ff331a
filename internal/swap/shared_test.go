package swap

import (
	"go/ast"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
)

// sharedRules returns small rules whose helpers go into a shared package, with one option of goccy's.
func sharedRules(t *testing.T, option string) catalog.RewriteRules {
	rules := rulesFor(t, "goccy")
	rules.DropIn = ""
	rules.Helpers = map[string]string{
		"Options":   "var $Options = []$gojson.EncodeOptionFunc{$gojson." + option + "()}",
		"Marshal":   "func $Marshal(v $any) ([]byte, error) { return $gojson.MarshalWithOption(v, $Options...) }",
		"Unmarshal": "func $Unmarshal(data []byte, v $any) error { return $gojson.Unmarshal(data, v) }",
		"Decoder":   "type $Decoder struct{ *$gojson.Decoder }",
		"Encoder":   "type $Encoder struct{ *$gojson.Encoder }",

		"NewDecoder": "func $NewDecoder(r $io.Reader) *$Decoder { return &$Decoder{$gojson.NewDecoder($orEmpty(r))} }",
		"NewEncoder": "func $NewEncoder(w $io.Writer) *$Encoder { return &$Encoder{$gojson.NewEncoder(w)} }",
		"orEmpty": `func $orEmpty(r $io.Reader) $io.Reader {
			if r == nil {
				return $bytes.NewReader($json.RawMessage("null"))
			}
			return r
		}`,
		"marshalJSONString": `func $marshalJSONString(v $any) (string, error) {
			data, err := $Marshal(v)
			return string(data), err
		}`,
	}
	for _, name := range []string{"Marshal", "Unmarshal", "Decoder", "Encoder", "NewDecoder", "NewEncoder"} {
		rules.Names[name] = "$" + name
	}
	return rules
}

func TestMigration(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds several libraries")
	}
	f := newFixture(t, "testdata/shared.txtar", map[string]string{})
	t.Run("Golden", f.testSharedGolden)
	t.Run("Tags", f.testTags)
	t.Run("IncompatibleCallsStay", f.testIncompatible)
	t.Run("Counting", f.testSharedCounting)
	t.Run("AStreamThatCrossesModulesStays", f.testAcrossModules)
	t.Run("OptionsForTheLibraryInUse", f.testSameLibrary)
	t.Run("ATakenDirectory", f.testTakenDirectory)
	t.Run("EditedOptions", f.testEditedOptions)
	t.Run("LaterPatches", f.testLaterPatches) // it changes the fixture
}

// tagEdits returns an edit for each of the fields in literals, by name.
func tagEdits(p *Program, literals map[string]string) []TagEdit {
	var edits []TagEdit
	for _, f := range p.files {
		for n := range ast.Preorder(f.syntax) {
			id, ok := n.(*ast.Ident)
			if !ok || f.info.Defs[id] == nil {
				continue
			}
			if literal, isEdited := literals[id.Name]; isEdited {
				edits = append(edits, TagEdit{Path: f.path, Offset: f.offset(id.Pos()), Literal: literal})
			}
		}
	}
	return edits
}

func storeTags() map[string]string {
	return map[string]string{
		"ID": "`json:\"id,omitzero\" db:\"id\"`", "A": "`json:\",omitzero\"`", "B": "`json:\",omitzero\"`",
		"Done": "`json:\"-\"`", "At": "", "Inner": "`json:\"Inner\"`", "Marshaler": "`json:\"Marshaler\"`",
		"Count": "`json:\"count,omitzero\"`",
	}
}

func (f *fixture) testSharedGolden(t *testing.T) {
	program := f.load(t, "store", "main")
	rules := sharedRules(t, "UnorderedMap")
	selection := Selection{ForMerging: true, Tags: tagEdits(program, storeTags())}
	checkGolden(t, "shared", f.describeRewrite(t, program, rules, selection))
	f.compileWith(t, program.Rewrite(rules, selection).Changes)
}

func (f *fixture) testTags(t *testing.T) {
	program := f.load(t, "store")
	edits := tagEdits(program, storeTags())
	rewrite := program.EditTags(append(edits, TagEdit{Path: f.path("later/later.go"), Offset: edits[0].Offset}))
	if !slices.Equal(rewrite.Tags, edits) {
		t.Errorf("made the edits %v, want those of the fields in the program: %v", rewrite.Tags, edits)
	}
	for _, change := range rewrite.Changes {
		lines := func(source []byte) int { return strings.Count(string(source), "\n") }
		if change.Kind != OnlyTags || strings.Contains(string(change.New), "omitempty") || lines(change.Located) != lines(change.Old)+1 {
			t.Errorf("%s is of the kind %d, and has become:\n%s", change.Path, change.Kind, change.Located)
		}
	}
	f.compileWith(t, rewrite.Changes)

	onlyID := Selection{Tags: tagEdits(program, map[string]string{"ID": storeTags()["ID"]})}
	atRisk := program.RelianceAfter(rulesFor(t, "jsonv2"), onlyID)[reliance.OmitEmptyScalarTag]
	if lines, want := lists.Map(atRisk, func(s result.Site) int { return s.Line }), []int{4, 12}; !slices.Equal(lines, want) {
		t.Errorf("omitempty is a risk on the lines %v, want %v", lines, want)
	}
}

func (f *fixture) testIncompatible(t *testing.T) {
	const decodeLine, lineWithoutUse = 30, 1
	call := func(line int) IncompatibleCall {
		return IncompatibleCall{Place: Place{Path: f.path("store/store.go"), Line: line}, Type: "store.Order"}
	}
	selection := Selection{From: []string{"std"}, Incompatible: []IncompatibleCall{call(decodeLine), call(lineWithoutUse)}}
	rewrite := f.load(t, "store").Rewrite(sharedRules(t, "UnorderedMap"), selection)
	checkStayed(t, rewrite, "json.Decoder.Decode", "it handles store.Order, which no tag or option makes the same")
	checkStayed(t, rewrite, "json.NewDecoder", "it shares a value with code that stays (store/store.go:30)")
	f.compileWith(t, rewrite.Changes)
}

func checkStayed(t *testing.T, rewrite Rewrite, name, reason string) {
	t.Helper()
	if !slices.ContainsFunc(rewrite.Stayed, func(s Site) bool { return s.Name == name && strings.HasPrefix(s.Reason, reason) }) {
		t.Errorf("%s is not listed with the reason %q: %v", name, reason, rewrite.Stayed)
	}
}

func (f *fixture) checkChanged(t *testing.T, rewrite Rewrite, want ...string) {
	t.Helper()
	if changed := lists.Map(rewrite.Changes, func(c Change) string { return f.name(c.Path) }); !slices.Equal(changed, want) {
		t.Errorf("changed %v, want %v", changed, want)
	}
}

func (f *fixture) testSharedCounting(t *testing.T) {
	counting := f.load(t, "store").Counting(sharedRules(t, "UnorderedMap"), Selection{}, kit.ImportPath+"/sites")
	f.checkChanged(t, counting, "internal/jsoncodec/jsoncodec.go", "store/0_marshalbench_sites.go", "store/store.go")
	f.compileWith(t, counting.Changes)
}

func (f *fixture) testAcrossModules(t *testing.T) {
	program := f.load(t, "wire", "client")
	client := program.packages[modulePath+"/client"]
	inFixture := client.Module
	defer func() { client.Module = inFixture }()
	client.Module = &gotool.Module{Path: client.ImportPath, Dir: client.Dir, GoVersion: "1.17"}

	rewrite := program.Rewrite(sharedRules(t, "UnorderedMap"), Selection{})
	checkStayed(t, rewrite, "json.NewDecoder", "the Decoder passes between modules")
	f.checkChanged(t, rewrite,
		"client/client.go", "client/internal/jsoncodec/jsoncodec.go", "internal/jsoncodec/jsoncodec.go", "wire/wire.go")
	f.compileWith(t, rewrite.Changes)
}

func (f *fixture) testSameLibrary(t *testing.T) {
	program := f.load(t, "configured")
	rules := rulesFor(t, "sonic:SortMapKeys")
	changes := program.Rewrite(rules, Selection{}).Changes
	for _, want := range []string{"sonic.Config{SortMapKeys: true,UseNumber: true}", "jsonConfig.Marshal(v)"} {
		if !strings.Contains(string(changes[0].New), want) {
			t.Errorf("the code lacks %q:\n%s", want, changes[0].New)
		}
	}
	f.compileWith(t, changes)

	risks := program.Risks(rules, Selection{})
	if len(risks) != 1 || !strings.HasPrefix(risks[0].Reason, "it sets SortMapKeys: false, which is kept") {
		t.Errorf("got the risks %v, want one for the Config that contradicts the option", risks)
	}
}

func (f *fixture) testTakenDirectory(t *testing.T) {
	f.write(t, "internal/jsoncodec/own.go", "package jsoncodec\n\nvar Options int\n")
	defer os.RemoveAll(f.path("internal"))
	rules := sharedRules(t, "UnorderedMap")
	f.checkChanged(t, f.load(t, "later").Rewrite(rules, Selection{}), "internal/jsoncodec2/jsoncodec.go", "later/later.go")

	f.write(t, "internal/go.mod", "module other\n")
	f.checkChanged(t, f.load(t, "later").Rewrite(rules, Selection{}), "jsoncodec/jsoncodec.go", "later/later.go")
}

// testEditedOptions edits the package of a patch as its user may, and then switches more code.
func (f *fixture) testEditedOptions(t *testing.T) {
	defer os.RemoveAll(f.path("internal"))
	const sorted = "jsonv2.Deterministic(true),"
	for _, library := range []string{"jsonv2", "goccy/v2"} {
		written := f.sharedSourceFor(t, library+":Deterministic")
		for _, test := range []struct{ added, options, wantPackage string }{
			{"", ":Deterministic", "jsoncodec"},
			{"jsontext.EscapeForHTML(true),", ":Deterministic:EscapeForHTML", "jsoncodec"},
			{"jsontext.EscapeForHTML(true),", ":Deterministic", "jsoncodec2"},
			{"jsonv2.WithMarshalers(nil),", ":Deterministic", "jsoncodec2"},
		} {
			f.write(t, "internal/jsoncodec/jsoncodec.go", strings.Replace(written, sorted, sorted+test.added, 1))
			later := f.load(t, "later").Rewrite(rulesFor(t, library+test.options), Selection{})
			if got := later.OptionsPackages[modulePath]; got != modulePath+"/internal/"+test.wantPackage {
				t.Errorf("%s, %+v: the options are in %q", library, test, got)
			}
		}
	}

	// The same options of another library are no match.
	f.write(t, "internal/jsoncodec/jsoncodec.go", f.sharedSourceFor(t, "goccy/v2:Deterministic"))
	other := f.load(t, "later").Rewrite(rulesFor(t, "jsonv2:Deterministic"), Selection{})
	f.checkChanged(t, other, "internal/jsoncodec2/jsoncodec.go", "later/later.go")
}

// sharedSourceFor returns the shared package that a first patch adds.
func (f *fixture) sharedSourceFor(t *testing.T, id string) string {
	must(t, os.RemoveAll(f.path("internal")))
	changes := f.load(t, "store").Rewrite(rulesFor(t, id), Selection{}).Changes
	return string(lists.Find(changes, func(c Change) bool { return c.Kind == SharedHelpers }).New)
}

func (f *fixture) testLaterPatches(t *testing.T) {
	rules := sharedRules(t, "UnorderedMap")
	f.apply(t, f.load(t, "store").Rewrite(rules, Selection{}))

	same := f.load(t, "store", "jsoncodec", "again").Rewrite(rules, Selection{})
	f.checkChanged(t, same, "again/again.go")
	if len(same.Stayed) > 0 {
		t.Errorf("the package of the first patch is listed: %v", same.Stayed)
	}

	// The package is found although the code in scope does not import it.
	more := f.load(t, "later").Rewrite(rules, Selection{})
	f.checkChanged(t, more, "internal/jsoncodec/jsoncodec2.go", "later/later.go")
	f.compileWith(t, more.Changes)

	other := f.load(t, "jsoncodec", "again").Rewrite(sharedRules(t, "DisableHTMLEscape"), Selection{})
	f.checkChanged(t, other, "again/again.go", "internal/jsoncodec2/jsoncodec.go")
	checkStayed(t, other, "package jsoncodec", "an earlier patch added it with another library or other options")
	f.compileWith(t, other.Changes)
}
