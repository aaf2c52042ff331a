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

// Versions says what a rewritten program is built with.
type Versions struct {
	// Library is the version of the library's module. It is empty for the standard library.
	Library string
	// EngineV2 is set if encoding/json is itself implemented with json/v2.
	EngineV2 bool
}

// Risks lists the code that compiles after the swap but may behave differently,
// on paths that tests seldom take. Test files are not searched, since running
// them shows any difference.
func (p *Program) Risks(rules catalog.RewriteRules, versions Versions) []result.Risk {
	rewriter := p.newRewriter(rules)
	finder := &riskFinder{program: p, rewriter: rewriter, rules: rules, versions: versions}
	for _, f := range p.files {
		if !f.isTest() {
			finder.checkFile(f)
		}
	}
	if !rules.Standard {
		finder.checkStreamRequirements()
		finder.checkExportedStreams()
	}
	finder.checkGeneratedFiles(rewriter.run().Changes)
	slices.SortStableFunc(finder.risks, func(a, b result.Risk) int { return compareSites(a.Site, b.Site) })
	return slices.Compact(finder.risks)
}

// A riskFinder compares a program with a library's [catalog.Quirks].
type riskFinder struct {
	program  *Program
	rewriter *rewriter
	rules    catalog.RewriteRules
	versions Versions
	risks    []result.Risk
}

// add records a risk at pos, where name is used. The remaining arguments word its reason.
func (r *riskFinder) add(kind result.RiskKind, pos token.Pos, name, format string, args ...any) {
	site := r.program.site(pos, name).Site
	site.Reason = fmt.Sprintf(format, args...)
	r.risks = append(r.risks, result.Risk{Kind: kind, Site: site})
}

func (r *riskFinder) checkFile(f *file) {
	for _, u := range f.uses {
		r.checkUse(f, u)
	}
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.Field:
			r.checkTag(f, n)
		case *ast.Ident:
			r.checkUnexpectedEOF(f, n)
		case *ast.FuncDecl:
			r.checkSentinelErrors(f, n)
		}
	}
}

func (r *riskFinder) checkUse(f *file, u use) {
	rules := r.rules
	add := func(kind result.RiskKind, format string) {
		r.add(kind, u.expr.Pos(), "json."+u.name, format, rules.Library)
	}
	isErrorType := strings.HasSuffix(u.name, "Error")
	switch {
	case u.isFunction && !rules.Standard && rules.Names[u.name] == "":
		add(result.MissingAPI, "%s lacks it, so it stays on encoding/json")

	case isErrorType && rules.Errors == catalog.UnrelatedErrors:
		// If the library only encodes, decoding errors still come from encoding/json.
		isDecodingError := strings.Contains(u.name, "Unmarshal") || u.name == "SyntaxError"
		if !isDecodingError || rules.Names["Unmarshal"] != "" {
			add(result.ErrorCheck, "%s has other errors, so a check for this type stops matching")
		}

	case isErrorType && rules.Errors == catalog.SameNameErrors:
		add(result.ErrorCheck, "it becomes the type of %s, whose fields may hold other values, "+
			"and which errors from code that stays on encoding/json are not")

	case u.name == "Number" && rules.NumberIsText && !r.versions.EngineV2:
		add(result.OtherBehavior, "before Go 1.27, %s reads and writes it as a string")

	case u.name == "MarshalIndent" && rules.IndentsWithSpaces && !indentsOnlyWith(f.info, u.call(), "", " "):
		add(result.OtherBehavior, "%s panics on a prefix, and on an indent other than spaces")

	case u.name == "MarshalIndent" && rules.IndentsWithBlanks && !indentsOnlyWith(f.info, u.call(), " \t", " \t"):
		add(result.OtherBehavior, "%s panics on a prefix or indent other than spaces and tabs")

	case u.name == "Encoder.SetIndent" && rules.IndentsWithSpaces && !indentsOnlyWith(f.info, u.call(), "", " "):
		if _, stays := r.rewriter.obstacleForUse(u); !stays {
			add(result.OtherBehavior, "%s ignores the prefix, and indents with spaces")
		}
	}
}

// indentsOnlyWith reports whether the last two arguments of a call, its prefix and
// its indent, are constants that have only the given characters. call may be nil.
func indentsOnlyWith(info *types.Info, call *ast.CallExpr, prefixChars, indentChars string) bool {
	if call == nil || len(call.Args) < 2 {
		return false
	}
	prefix := call.Args[len(call.Args)-2]
	indent := call.Args[len(call.Args)-1]
	return isConstantOf(info, prefix, prefixChars) && isConstantOf(info, indent, indentChars)
}

func isConstantOf(info *types.Info, expr ast.Expr, chars string) bool {
	value := info.Types[expr].Value
	return value != nil && strings.Trim(constant.StringVal(value), chars) == ""
}

// checkTag looks for options in a field's json tag that the library does not honour.
func (r *riskFinder) checkTag(f *file, field *ast.Field) {
	if field.Tag == nil {
		return
	}
	tag, _ := strconv.Unquote(field.Tag.Value)
	options := strings.Split(reflect.StructTag(tag).Get("json"), ",")[1:]
	switch {
	case slices.Contains(options, "omitzero"):
		r.checkOmitZero(field.Tag.Pos())
	case slices.Contains(options, "omitempty") && r.rules.KeepsZeroScalars:
		basic, isScalar := underlying(f.info.TypeOf(field.Type)).(*types.Basic)
		if isScalar && basic.Info()&types.IsString == 0 {
			r.add(result.IgnoredTag, field.Tag.Pos(), "omitempty",
				"%s writes 0 and false in spite of it; omitzero leaves them out", r.rules.Library)
		}
	}
}

func (r *riskFinder) checkOmitZero(pos token.Pos) {
	since, have := r.rules.OmitZero, r.versions.Library
	switch {
	case since == "":
		r.add(result.IgnoredTag, pos, "omitzero", "%s ignores this option, and writes the field", r.rules.Library)
	case since != catalog.EveryVersion && have != "" && semver.Compare(have, since) < 0:
		r.add(result.IgnoredTag, pos, "omitzero",
			"%s is known to honour this option from %s on, and you have %s", r.rules.Library, since, have)
	}
}

// checkUnexpectedEOF looks for io.ErrUnexpectedEOF in a file that uses a Decoder.
func (r *riskFinder) checkUnexpectedEOF(f *file, id *ast.Ident) {
	if !r.rules.HidesTruncation || id.Name != "ErrUnexpectedEOF" {
		return
	}
	if obj := f.info.Uses[id]; obj == nil || obj.Pkg().Path() != "io" {
		return
	}
	involvesDecoder := func(u use) bool { return strings.Contains(u.name, string(decoder)) }
	if slices.ContainsFunc(f.uses, involvesDecoder) {
		r.add(result.ErrorCheck, id.Pos(), "io.ErrUnexpectedEOF",
			"%s gives another error for a stream that is cut short", r.rules.Library)
	}
}

// checkSentinelErrors looks for package-level errors that an unmarshaler may return.
func (r *riskFinder) checkSentinelErrors(f *file, decl *ast.FuncDecl) {
	isUnmarshaler := decl.Recv != nil && (decl.Name.Name == "UnmarshalJSON" || decl.Name.Name == "UnmarshalText")
	if !r.rules.FlattensErrors || !isUnmarshaler {
		return
	}
	errorType := types.Universe.Lookup("error").Type()
	for id, obj := range f.referencesIn(decl) {
		if v, ok := obj.(*types.Var); ok && v.Kind() == types.PackageVar && v.Type() == errorType {
			r.add(result.ErrorCheck, id.Pos(), id.Name,
				"%s passes on only the text of an unmarshaler's error, so errors.Is stops finding it", r.rules.Library)
		}
	}
}

// checkStreamRequirements reports the dependencies and missing methods that keep streams on encoding/json.
func (r *riskFinder) checkStreamRequirements() {
	for _, required := range r.program.streams.requirements {
		kind := required.node.kind
		name := "json." + cmp.Or(required.method, string(kind))
		hasStream := r.rules.Names[kind.constructor()] != ""
		switch {
		case required.dependency != "":
			r.add(result.PublicStream, required.at, name,
				"%s is in a dependency, so this one stays on encoding/json", required.dependency)
		case required.method != "" && hasStream && r.rules.Methods[required.method] == "":
			r.add(result.MissingAPI, required.at, name,
				"%s lacks it, so the %s stays on encoding/json", r.rules.Library, kind)
		}
	}
}

// checkExportedStreams reports the streams in the program's API, whose callers may be outside the scope.
func (r *riskFinder) checkExportedStreams() {
	for _, exported := range r.program.streams.exported {
		node := exported.node
		if _, stays := r.rewriter.obstacleFor(node); stays {
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a json.%s in its type, which stays on encoding/json, and with it whatever callers do there",
				node.kind)
		} else {
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a json.%s in its type, which becomes that of %s; code outside the swap that uses it stops compiling",
				node.kind, r.rules.Library)
		}
	}
}

func (r *riskFinder) checkGeneratedFiles(changes []Change) {
	for _, change := range changes {
		if f := r.program.fileByPath[change.Path]; f != nil && ast.IsGenerated(f.syntax) {
			r.add(result.GeneratedFile, f.syntax.Package, "package "+f.syntax.Name.Name,
				"the file is generated, and generating it again undoes the swap")
		}
	}
}
