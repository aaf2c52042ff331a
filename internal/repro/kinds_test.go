package repro_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/repro"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// An example is a finding, with the fault of the codec in testdata/drawing.txtar that causes it.
type example struct {
	fault   string
	op      wire.Op
	kind    result.Kind
	code    cause.Code
	details cause.Details
	recipe  probe.Probe
	// want is in the output of the failing test.
	want string
}

func (e example) finding() result.Finding {
	return result.Finding{Op: e.op, Kind: e.kind, Cause: e.code, Details: e.details, Recipe: &e.recipe}
}

const line = `{"Title":"a","Tags":["a"]}` + "\n"

func input(text string) probe.Probe { return probe.Probe{Input: []byte(text)} }

func inputWith(text string, how call.Call) probe.Probe {
	return probe.Probe{Input: []byte(text), Call: how}
}

func streamExamples() []example {
	refuses := func(fault string, io call.IO, at int) example {
		how := call.Call{Script: call.Repeat(1, call.Decode), IO: io, At: at}
		return example{fault, wire.StreamDecode, result.Rejects, cause.Refuses, cause.Details{}, inputWith(line, how), "an unexpected read"}
	}
	decodes := func(fault string, kind result.Kind, code cause.Code, text string, how call.Call, want string) example {
		return example{fault: fault, op: wire.StreamDecode, kind: kind, code: code, recipe: inputWith(text, how), want: want}
	}
	answers := func(fault string, how call.Call, want string) example {
		recipe := inputWith(line+line+line+"1", how)
		return example{fault: fault, op: wire.Token, kind: result.Value, code: cause.OtherAnswer, recipe: recipe, want: want}
	}
	encodes := func(fault string, kind result.Kind, code cause.Code, how call.Call, want string) example {
		recipe := probe.Probe{Base: []byte(`{"Title":"&"}`), Call: how}
		return example{fault: fault, op: wire.StreamEncode, kind: kind, code: code, recipe: recipe, want: want}
	}
	once, twice := call.Repeat(1, call.Decode), call.Repeat(2, call.Decode)
	return []example{
		refuses("short read", call.OneByte, 0),
		refuses("short read", call.Split, 3),
		refuses("empty read", call.EmptyReads, 0),
		refuses("data and error", call.EOFWithData, 0),
		refuses("data and error", call.FailsWithData, len(line)),
		decodes("ends", result.Error, cause.ErrorReadAsEnd, line+"{", call.Call{Script: twice}, "errors.Is(err, io.EOF)"),
		decodes("ends", result.Error, cause.ErrorReadAsEnd, line, call.Call{IO: call.Fails, At: 2}, "connection has failed"),
		decodes("goes on", result.Accepts, cause.Accepts, line, call.Call{Script: once, IO: call.FailsOnce}, "whether it succeeds"),
		decodes("reads ahead", result.Hang, cause.WaitsForMore, line+line, call.Call{Script: once, IO: call.Waits, At: len(line)}, "waits"),
		decodes("reuses buffer", result.Alias, cause.ResultOverwritten, line+`{"Title":"b"}`, call.Call{Script: twice}, `is:  &{Title:"b"`),
		decodes("ignores option", result.Accepts, cause.Accepts, `{"x":1}`, call.Call{Option: call.DisallowUnknownFields}, "unknown field"),
		answers("answers", call.Call{Script: call.Repeat(3, call.Decode, call.More)}, "More"),
		answers("answers", call.Call{Script: call.Repeat(2, call.Decode, call.InputOffset)}, "encoding/json: 53"),
		answers("answers", call.Call{Script: call.Repeat(3, call.Decode, call.Buffered)}, `encoding/json: "\n1"`),
		answers("ignores option", call.Call{Script: call.Repeat(8*3+1, call.Token), Option: call.UseNumber}, "json.Number 1"),
		encodes("ignores option", result.Bytes, cause.StringEscaping, call.Call{Option: call.SetEscapeHTML}, "u0026"),
		encodes("partial output", result.Value, cause.PartialOutput, call.Call{Script: call.Repeat(1, call.EncodeChannel)}, `"["`),
		encodes("goes on", result.Accepts, cause.Accepts, call.Call{Script: call.Repeat(2, call.Encode), IO: call.FailsOnce, At: 1}, "succeeds"),
		encodes("ends", result.Error, cause.OtherError, call.Call{Script: call.Repeat(1, call.Encode), IO: call.Fails}, "stream's own error"),
	}
}

func textExamples() []example {
	indents := func(fault string, how call.Call, want string) example {
		return example{fault: fault, op: wire.Indent, kind: result.Bytes, code: cause.WhiteSpace, recipe: inputWith(`["<"]`, how), want: want}
	}
	return []example{
		indents("indent", call.Call{Option: call.MarshalIndent, Layout: call.Tabs}, `{\n\t`),
		indents("indent", call.Call{Option: call.SetIndent, Layout: call.Tabs}, `{\n\t`),
		indents("indent", call.Call{Option: call.Indent, Layout: call.Tabs}, `[\n\t`),
		indents("resets", call.Call{Option: call.Compact, Appends: true}, "[0]"),
		indents("ignores option", call.Call{Option: call.HTMLEscape}, "u003c"),
		{fault: "valid", op: wire.Valid, kind: result.Accepts, code: cause.Accepts, recipe: input("{"), want: "Valid"},
	}
}

func errorExamples() []example {
	fails := func(fault string, op wire.Op, code cause.Code, wantType, text, want string) example {
		recipe := input(text)
		if !op.Decodes() {
			recipe = probe.Probe{Edits: []probe.Edit{edit(probe.Constant, text, field("Ink"))}}
		}
		return example{fault, op, result.Error, code, cause.Details{WantType: wantType, Field: "Offset"}, recipe, want}
	}
	return []example{
		fails("only text", wire.Decode, cause.OtherError, "SyntaxError", "x", `"an error of another type"`),
		fails("only text", wire.Decode, cause.OwnErrorType, "SyntaxError", "x", "new(*json.SyntaxError)"),
		fails("wraps", wire.Decode, cause.ErrorWrapped, "SyntaxError", "x", "itself"),
		fails("wraps", wire.StreamDecode, cause.ErrorWrapped, wire.EOF, "", "err == io.EOF"),
		fails("offset", wire.Decode, cause.OtherErrorField, "SyntaxError", "x", `candidate:     "2"`),
		fails("only text", wire.Decode, cause.ErrorNotPassedOn, wire.Sentinel, `{"Ink":"none"}`, "errors.Is"),
		fails("only text", wire.Encode, cause.ErrorNotPassedOn, wire.Sentinel, `"none"`, "errors.Is"),
		fails("only text", wire.Encode, cause.ErrorNotPassedOn, "drawing.inkError", `"wrong"`, "errors.As"),
		fails("stops at type error", wire.Decode, cause.StopsAtTypeError, "", `{"Count":true,"Title":"a"}`, "leaves behind"),
	}
}

func memoryExamples() []example {
	alias := func(fault string, op wire.Op, code cause.Code, want string) example {
		return example{fault: fault, op: op, kind: result.Alias, code: code, recipe: input(line), want: want}
	}
	endures := func(fault string, op wire.Op, code cause.Code, during cause.Phase, want string) example {
		recipe := probe.Probe{Documents: [][]byte{[]byte(line), []byte(`{"Title":"b"}`)}}
		return example{fault, op, result.Value, code, cause.Details{During: during}, recipe, want}
	}
	growing := probe.Probe{Growth: probe.Growth{Before: `{"Title":"`, Unit: "text", After: `"}`}, Call: call.Call{At: 1 << 17}}
	return []example{
		alias("retains input", wire.Decode, cause.InputRetained, "input was overwritten"),
		alias("reuses buffer", wire.Decode, cause.ResultOverwritten, "after later calls"),
		alias("reuses buffer", wire.StreamDecode, cause.ResultOverwritten, "after later calls"),
		alias("changes input", wire.Decode, cause.InputModified, "the input, after the call"),
		alias("shares", wire.Decode, cause.ResultsShareMemory, "next result was cleared"),
		alias("varies", wire.Decode, cause.DecodingVaries, "decoded again"),
		alias("reuses buffer", wire.Encode, cause.OutputOverwritten, "the same memory"),
		alias("changes value", wire.Encode, cause.ValueModified, "after it was encoded"),
		endures("writes beyond input", wire.Decode, cause.WritesOutsideInput, "", "around the input"),
		endures("tires", wire.Decode, cause.ResultChanges, cause.ManyCalls, "in repetition 99"),
		endures("reuses buffer", wire.StreamDecode, cause.ResultOverwritten, cause.ManyCalls, "an earlier result"),
		endures("varies", wire.Decode, cause.ResultChanges, cause.BusyCollector, "during a collection"),
		endures("tires", wire.Decode, cause.Exits, cause.BusyCollector, "in repetition"),
		{fault: "quadratic", op: wire.Decode, kind: result.Slow, code: cause.GrowsFaster, recipe: growing, want: "16 inputs of"},
	}
}

func field(name string) probe.Step { return probe.Step{Kind: probe.Field, Text: name} }

func edit(kind probe.LiteralKind, text string, steps ...probe.Step) probe.Edit {
	return probe.Edit{Steps: steps, Value: probe.Literal{Kind: kind, Text: text}}
}

func valueExamples() []example {
	deref, first := probe.Step{Kind: probe.Deref}, probe.Step{Kind: probe.SliceFirst}
	entry := probe.Step{Kind: probe.Entry, Text: `"k"`}
	circle := probe.Step{Kind: probe.Held, Text: "*drawing.circle"}
	square := probe.Step{Kind: probe.Held, Text: "shapes.Square"}
	holds := func(want string, steps ...probe.Step) example {
		recipe := probe.Probe{Edits: []probe.Edit{edit(probe.Constant, "7", steps...)}}
		return example{fault: "sevens", op: wire.Encode, kind: result.Value, code: cause.OtherNumberWritten, recipe: recipe, want: want}
	}
	cycle := func(outer string, steps ...probe.Step) example {
		recipe := probe.Probe{Edits: []probe.Edit{edit(probe.Cycle, outer, steps...)}}
		return example{fault: "cycle", op: wire.Encode, kind: result.Crash, code: cause.Exits, recipe: recipe, want: "stack overflow"}
	}
	return []example{
		holds(`\"Shape\":{\"Radius\":8}`, field("Shape"), circle, deref, field("Radius")),
		holds(`\"Shape\":{\"Side\":8}`, field("Named"), entry, deref, field("Shape"), square, field("Side")),
		holds(`\"Border\":{\"Radius\":8}`, field("frame"), field("Border"), circle, deref, field("Radius")),
		cycle("0", field("Parent")),
		cycle("1", field("Layers"), first, field("Layers")),
		cycle("1", field("Named"), entry, deref, field("Named")),
	}
}

// A drawingModule is testdata/drawing.txtar in a temporary directory.
type drawingModule struct {
	builder *build.Builder
	// faulty is a case for the type Drawing, without findings.
	faulty repro.Case
}

func newDrawing(t *testing.T) drawingModule {
	t.Helper()
	archive, err := os.ReadFile("testdata/drawing.txtar")
	must(t, err)
	builder, dir := openModule(t, string(archive))
	var types []target.Symbol
	for _, spec := range []target.Spec{
		{Package: ".", Expr: "Drawing"}, {Package: ".", Expr: "circle"}, {Package: "./shapes", Expr: "Square"},
		{Package: "./plugin", Expr: "Stamp"},
	} {
		symbol, err := builder.Resolver(dir).Type(t.Context(), spec)
		must(t, err)
		types = append(types, symbol)
	}
	codec, err := builder.Resolver(dir).Codec(t.Context(), target.Spec{Package: ".", Expr: "Faulty"})
	must(t, err)
	recipe := build.Recipe{Targets: types[:1], Codec: &codec}
	return drawingModule{builder, repro.Case{ID: "faulty", Recipe: recipe, Binary: new(build.Binary), Related: types[1:]}}
}

// build writes the tests, and returns the test binary of one folder.
func (m drawingModule) build(t *testing.T, folder string, cases ...repro.Case) (binary string) {
	t.Helper()
	dir := t.TempDir()
	notes, err := repro.Write(t.Context(), m.builder, dir, cases)
	must(t, err)
	if len(notes) > 0 {
		t.Errorf("got the notes %q", notes)
	}
	binary = filepath.Join(dir, "tests.exe")
	cmd := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", binary, "./"+folder)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go test -c: %v\n%s", err, output)
	}
	return binary
}

// runWith runs one test with a fault, which may be "".
func runWith(t *testing.T, binary, test, fault string) (output string, passed bool) {
	cmd := exec.CommandContext(t.Context(), binary, "-test.v", "-test.run=^"+test+"$")
	cmd.Env = append(os.Environ(), "FAULT="+fault)
	out, _ := cmd.CombinedOutput() // the output says how it ended
	return string(out), strings.Contains(string(out), "--- PASS: "+test)
}

func expectFailure(t *testing.T, binary, test, fault, want string) {
	t.Helper()
	output, passed := runWith(t, binary, test, fault)
	if passed || !strings.Contains(output, want) {
		t.Errorf("%s with the fault %q: want a failure with %q, got\n%s", test, fault, want, output)
	}
}

func TestEachKindFailsWithItsFaultAndPassesWithout(t *testing.T) {
	m := newDrawing(t)
	examples := slices.Concat(streamExamples(), textExamples(), errorExamples(), memoryExamples(), valueExamples())
	c := m.faulty
	for _, e := range examples {
		c.Findings = append(c.Findings, repro.Finding{Finding: e.finding()})
	}
	// This one is not run without its fault, since it would pass only after seconds.
	timed := result.Finding{Op: wire.Decode, Details: cause.Details{During: cause.Timing}, Recipe: new(input(line))}
	c.Findings = append(c.Findings, repro.Finding{Finding: timed, Unused: true})
	binary := m.build(t, "faulty", c)

	for i, e := range examples {
		test := fmt.Sprintf("TestFinding%02d", i+1)
		expectFailure(t, binary, test, e.fault, e.want)
		if output, passed := runWith(t, binary, test, ""); !passed {
			t.Errorf("%s without the fault %q:\n%s", test, e.fault, output)
		}
	}
	expectFailure(t, binary, "TestUnused01", "tires late", "after many calls")
}

func TestAFindingOnAVariantHasAFolderOfItsOwn(t *testing.T) {
	m := newDrawing(t)
	c := m.faulty
	onVariant := result.Finding{
		Op: wire.Encode, Type: c.Related[0].ID(),
		Recipe: &probe.Probe{Edits: []probe.Edit{edit(probe.Constant, "7", field("Radius"))}},
	}
	c.Findings = used(valueExamples()[0].finding(), onVariant)
	binary := m.build(t, "faulty/drawing-circle", c)
	expectFailure(t, binary, "TestFinding02", "sevens", `candidate:     "{\"Radius\":8}"`)
}

// A Stamp's method takes the original Drawing, and a circle can be named only in a copy.
func TestAHeldTypeThatImportsThePackageIsKeptFromItsCopy(t *testing.T) {
	m := newDrawing(t)
	c := m.faulty
	stamp := edit(probe.Constant, "7", field("Tool"), probe.Step{Kind: probe.Held, Text: "plugin.Stamp"}, field("Size"))
	c.Findings = used(valueExamples()[0].finding(), result.Finding{Op: wire.Encode, Recipe: &probe.Probe{Edits: []probe.Edit{stamp}}})
	binary := m.build(t, "faulty/drawing-Drawing", c)
	expectFailure(t, binary, "TestFinding02", "sevens", `\"Size\":8`)
}

func TestAHeldTypeIsExportedToTheTestsOfManyTargets(t *testing.T) {
	m := newDrawing(t)
	held := valueExamples()[0]
	one, other := m.faulty, m.faulty
	one.Findings = used(held.finding())
	other.Recipe.Targets = other.Related[1:2]
	binary := m.build(t, "faulty/drawing-Drawing", one, other)
	expectFailure(t, binary, "TestFinding01", held.fault, held.want)
}
