package swap

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Versions are those that a rewrite is built with.
type Versions struct {
	// Library is empty for the standard library.
	Library string
	// EngineV2 is set if encoding/json itself runs on json/v2.
	EngineV2 bool
}

// Risks lists what compiles after the swap but may behave otherwise, on paths
// that tests seldom take. What a test file does is left to the test.
func (p *Program) Risks(to catalog.RewriteRules, versions Versions) []result.Risk {
	f := &riskFinder{rewriter: p.rewrite(to, ""), versions: versions}
	for _, file := range p.files {
		if !file.isTest() {
			f.uses(file)
			ast.Inspect(file.syntax, func(n ast.Node) bool { f.node(file, n); return true })
		}
	}
	if !to.Standard {
		f.streamRisks()
	}
	for _, c := range f.Changes {
		if file := p.own[c.Path]; file != nil && ast.IsGenerated(file.syntax) {
			f.add(result.GeneratedFile, file.syntax.Package, "package "+file.syntax.Name.Name, "the file is generated, and generating it again undoes the swap")
		}
	}
	slices.SortStableFunc(f.found, func(a, b result.Risk) int { return compareSites(a.Site, b.Site) })
	return slices.Compact(f.found)
}

type riskFinder struct {
	*rewriter
	versions Versions
	found    []result.Risk
}

func (f *riskFinder) add(kind result.RiskKind, pos token.Pos, name, format string, args ...any) {
	f.found = append(f.found, result.Risk{Kind: kind, Site: f.site(pos, name, fmt.Sprintf(format, args...)).Site})
}

func (f *riskFinder) streamRisks() {
	for _, n := range f.streams.needs {
		switch name := "json." + cmp.Or(n.method, string(n.kind)); {
		case n.dependency != "":
			f.add(result.PublicStream, n.at, name, "%s is in a dependency, so this one stays on encoding/json", n.dependency)
		case n.method != "" && f.to.Names["New"+string(n.kind)] != "" && f.to.Methods[n.method] == "":
			f.add(result.MissingAPI, n.at, name, "%s lacks it, so the %s stays on encoding/json", f.to.Library, n.kind)
		}
	}
	for _, e := range f.streams.exposed {
		fate := "becomes that of " + f.to.Library + "; code outside the swap that uses it stops compiling"
		if _, kept := f.kept[f.streams.group(e.holder)]; kept {
			fate = "stays on encoding/json, and with it whatever callers do there"
		}
		f.add(result.PublicStream, e.pos, e.name, "it has a json.%s in its type, which %s", e.kind, fate)
	}
}

func (f *riskFinder) uses(file *file) {
	library := f.to.Library
	for _, u := range file.uses {
		add := func(kind result.RiskKind, format string) { f.add(kind, u.expr.Pos(), "json."+u.name, format, library) }
		_, kept := f.kept[f.streams.group(f.streams.of[u.expr.End()])]
		switch isError := strings.HasSuffix(u.name, "Error"); {
		case u.function && !f.to.Standard && f.to.Names[u.name] == "":
			add(result.MissingAPI, "%s lacks it, so it stays on encoding/json")
		case isError && f.to.Errors == catalog.UnrelatedErrors && (f.to.Names["Unmarshal"] != "" || !strings.Contains(u.name, "Unmarshal") && u.name != "SyntaxError"):
			add(result.ErrorCheck, "%s has other errors, so a check for this type stops matching")
		case isError && f.to.Errors == catalog.SameNameErrors:
			add(result.ErrorCheck, "it becomes the type of %s, whose fields may hold other values, and which errors from code that stays on encoding/json are not")
		case u.name == "Number" && f.to.NumberIsText && !f.versions.EngineV2:
			add(result.OtherBehavior, "before Go 1.27, %s reads and writes it as a string")
		case u.name == "MarshalIndent" && f.to.IndentsWithSpaces && !indentsWith(file.info, u.call(), "", " "):
			add(result.OtherBehavior, "%s panics on a prefix, and on an indent other than spaces")
		case u.name == "MarshalIndent" && f.to.IndentsWithBlanks && !indentsWith(file.info, u.call(), " \t", " \t"):
			add(result.OtherBehavior, "%s panics on a prefix or indent other than spaces and tabs")
		case u.name == "Encoder.SetIndent" && f.to.IndentsWithSpaces && !kept && !indentsWith(file.info, u.call(), "", " "):
			add(result.OtherBehavior, "%s ignores the prefix, and indents with spaces")
		}
	}
}

// indentsWith reports whether a call is known to end in a prefix and an indent of the given characters.
func indentsWith(info *types.Info, call *ast.CallExpr, inPrefix, inIndent string) bool {
	if call == nil || len(call.Args) < 2 {
		return false
	}
	prefix, indent := info.Types[call.Args[len(call.Args)-2]].Value, info.Types[call.Args[len(call.Args)-1]].Value
	return prefix != nil && indent != nil && strings.Trim(constant.StringVal(prefix), inPrefix) == "" && strings.Trim(constant.StringVal(indent), inIndent) == ""
}

func (f *riskFinder) node(file *file, n ast.Node) {
	switch n := n.(type) {
	case *ast.Field:
		if n.Tag != nil {
			f.tag(file, n)
		}
	case *ast.Ident:
		obj := file.info.Uses[n]
		if f.to.HidesTruncation && n.Name == "ErrUnexpectedEOF" && obj != nil && obj.Pkg().Path() == "io" &&
			slices.ContainsFunc(file.uses, func(u use) bool { return strings.Contains(u.name, "Decoder") }) {
			f.add(result.ErrorCheck, n.Pos(), "io.ErrUnexpectedEOF", "%s gives another error for a stream that is cut short", f.to.Library)
		}
	case *ast.FuncDecl:
		if f.to.FlattensErrors && n.Recv != nil && (n.Name.Name == "UnmarshalJSON" || n.Name.Name == "UnmarshalText") {
			f.sentinels(file, n)
		}
	}
}

func (f *riskFinder) sentinels(file *file, unmarshaler *ast.FuncDecl) {
	for n := range ast.Preorder(unmarshaler) {
		id, _ := n.(*ast.Ident)
		if v, ok := file.info.Uses[id].(*types.Var); ok && v.Kind() == types.PackageVar && v.Type() == types.Universe.Lookup("error").Type() {
			f.add(result.ErrorCheck, id.Pos(), id.Name, "%s passes on only the text of an unmarshaler's error, so errors.Is stops finding it", f.to.Library)
		}
	}
}

func (f *riskFinder) tag(file *file, field *ast.Field) {
	text, _ := strconv.Unquote(field.Tag.Value)
	options := strings.Split(reflect.StructTag(text).Get("json"), ",")[1:]
	add := func(option, format string, args ...any) {
		f.add(result.IgnoredTag, field.Tag.Pos(), option, format, args...)
	}
	switch since, version := f.to.OmitZero, f.versions.Library; {
	case !slices.Contains(options, "omitzero"):
		basic, ok := underlying(file.info.TypeOf(field.Type)).(*types.Basic)
		if ok && f.to.KeepsZeroScalars && slices.Contains(options, "omitempty") && basic.Info()&types.IsString == 0 {
			add("omitempty", "%s writes 0 and false in spite of it; omitzero leaves them out", f.to.Library)
		}
	case since == "":
		add("omitzero", "%s ignores this option, and writes the field", f.to.Library)
	case version != "" && since != "v0.0.0" && semver.Compare(version, since) < 0:
		add("omitzero", "%s is known to honour this option from %s on, and you have %s", f.to.Library, since, version)
	}
}
