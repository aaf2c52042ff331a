package catalog

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file generates the part of each adapter that applies options, from the helpers
// of the rewrite rules. So a worker measures the very code that a patch adds.

// GeneratedSuffix ends the name of each file of [Candidate.AdapterFiles].
const GeneratedSuffix = "_generated.go"

// HasAdapterFiles reports whether the candidate's adapter has generated files. That of
// protojson sets its options by itself, since no patch switches to it.
func (c Candidate) HasAdapterFiles() bool {
	return len(c.Options()) > 0 && c.Library.Reach != MessagesOnly
}

// WithAdapterFiles returns one candidate for each adapter that has generated files.
func WithAdapterFiles() []Candidate {
	withOptions := lists.Filter(All(), Candidate.HasAdapterFiles)
	return lists.Map(lists.GroupBy(withOptions, Candidate.Adapter), func(same []Candidate) Candidate { return same[0] })
}

// AdapterFiles returns the generated files of the candidate's adapter, by their paths in the
// kit. They do without the missing options, which an older version of the library lacks.
func (c Candidate) AdapterFiles(missing []string) (map[string]string, error) {
	files := map[string]string{}
	for _, v := range c.adapterVariants() {
		c.build.EngineV2 = v.engineV2
		c.build.Experiment = v.experiment
		file, err := newAdapterFile(c, missing, v.standardV2)
		if err != nil {
			return nil, err
		}
		const header = "// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.\n\n"
		source, err := format.Source([]byte(header + v.constraint + file.source()))
		if err != nil {
			return nil, fmt.Errorf("generating the adapter %s: %w", c.Adapter(), err)
		}
		files[path.Join("codec", c.Adapter(), v.name+GeneratedSuffix)] = string(source)
	}
	return files, nil
}

// An adapterVariant is one of an adapter's generated files. Build constraints choose among them.
type adapterVariant struct {
	name, constraint string
	standardV2       bool
	// engineV2 and experiment are as in [BuildFacts].
	engineV2, experiment bool
}

func (c Candidate) adapterVariants() []adapterVariant {
	switch {
	case c.Library.Name == "jsonv2":
		return []adapterVariant{
			{name: "module", constraint: "//go:build !goexperiment.jsonv2\n\n"},
			{name: "experiment", constraint: "//go:build !go1.27 && goexperiment.jsonv2\n\n", engineV2: true, experiment: true},
			{name: "standard", constraint: "//go:build go1.27 && goexperiment.jsonv2\n\n", standardV2: true, engineV2: true},
		}
	case c.hasV2API():
		return []adapterVariant{
			{name: "engine_v1", constraint: "//go:build !goexperiment.jsonv2\n\n"},
			{name: "engine_v2", constraint: "//go:build goexperiment.jsonv2\n\n", engineV2: true},
		}
	}
	return []adapterVariant{{name: "options"}}
}

// An adapterFile is the generated part of an adapter. Each variable that holds options
// is a field of its type Helpers, and each helper that depends on one is a method.
type adapterFile struct {
	writer *optionWriter
	// rules are the library's without any of the groups.
	rules  RewriteRules
	groups []helperGroup
	// helpers and variables are those that the groups need.
	helpers   map[string]string
	variables []optionVariable
	// imported has the keys in rules.Imports that the source has referred to so far.
	imported map[string]bool
}

func newAdapterFile(c Candidate, missing []string, standardV2 bool) (*adapterFile, error) {
	w := &optionWriter{candidate: c.Configurable(), atRunTime: true, missing: missing}
	rules, groups, err := w.libraryRules(standardV2)
	if err != nil {
		return nil, err
	}
	rules.Imports["codec"] = kit.ImportPath + "/codec"
	f := &adapterFile{
		writer:   w,
		rules:    rules,
		groups:   lists.Filter(groups, func(g helperGroup) bool { return len(g.options) > 0 }),
		helpers:  map[string]string{},
		imported: map[string]bool{},
	}
	var referred []string
	for _, group := range f.groups {
		maps.Copy(f.helpers, group.helpers)
		referred = append(referred, NamesIn(group.adapterCode)...)
	}
	for _, helper := range f.helpers {
		referred = append(referred, NamesIn(helper)...)
	}
	f.variables = lists.Filter(w.variables, func(v optionVariable) bool { return slices.Contains(referred, v.name) })
	return f, nil
}

// source returns the file from its package clause on.
func (f *adapterFile) source() string {
	parts := []string{f.optionsFunction(), f.helpersType(), f.applyMethod()}
	for _, name := range slices.Sorted(maps.Keys(f.helpers)) {
		helper := f.helpers[name]
		if f.isMethod(name) {
			helper = strings.Replace(helper, "func $"+name+"(", "func (h *Helpers) "+name+"(", 1)
		}
		parts = append(parts, helper)
	}
	body := f.expand(strings.Join(parts, "\n\n"))
	return fmt.Sprintf("package %s\n\n%s\n\n%s\n", path.Base(f.writer.candidate.Adapter()), f.importDeclaration(), body)
}

// importDeclaration has the standard library, the library under test and the kit in a block each.
func (f *adapterFile) importDeclaration() string {
	var standard, library, own []string
	for name := range f.imported {
		importPath := f.rules.Imports[name]
		line := fmt.Sprintf("%q\n", importPath)
		if path.Base(importPath) != name {
			line = name + " " + line
		}
		switch {
		case strings.HasPrefix(importPath, kit.ImportPath):
			own = append(own, line)
		case strings.Contains(importPath, "."):
			library = append(library, line)
		default:
			standard = append(standard, line)
		}
	}
	blocks := lists.NonEmpty([]string{strings.Join(standard, ""), strings.Join(library, ""), strings.Join(own, "")})
	return "import (\n" + strings.Join(blocks, "\n") + ")" // gofmt sorts each block
}

func (f *adapterFile) isVariable(name string) bool {
	return slices.ContainsFunc(f.variables, func(v optionVariable) bool { return v.name == name })
}

// isMethod reports whether a helper depends on options. Only functions do, and none is recursive.
func (f *adapterFile) isMethod(name string) bool {
	return strings.Contains(f.helpers[name], "func $"+name+"(") &&
		slices.ContainsFunc(NamesIn(f.helpers[name]), func(referred string) bool {
			return f.isVariable(referred) || referred != name && f.isMethod(referred)
		})
}

// expand replaces the $names in a template.
func (f *adapterFile) expand(template string) string {
	var source strings.Builder
	for line := range strings.Lines(template) {
		isComment := strings.HasPrefix(strings.TrimSpace(line), "//")
		source.WriteString(os.Expand(line, func(name string) string {
			switch {
			case isComment:
			case f.rules.Imports[name] != "":
				f.imported[name] = true
			case f.isVariable(name):
				return "h." + fieldName(name)
			case f.isMethod(name):
				return "h." + name
			}
			return name
		}))
	}
	return source.String()
}

// fieldName returns the name of the field of Helpers for a variable. It is exported for configurable rewrites.
func fieldName(variable string) string {
	name := strings.TrimPrefix(variable, "json")
	return strings.ToUpper(name[:1]) + name[1:]
}

// optionsFunction returns the function that describes the options to a worker.
func (f *adapterFile) optionsFunction() string {
	c := f.writer.candidate
	names := "[]string" + quotedList(optionNames(f.writer.options(anyOption)))
	if f.rules.Preset != nil {
		names = "$codec.BoolFields[$" + c.Library.Name + ".Config]()"
	}
	var configs strings.Builder
	for _, config := range c.Library.Configs {
		other := Candidate{Library: c.Library, Config: config}
		if other.Adapter() == c.Adapter() {
			fmt.Fprintf(&configs, "%q: %s,\n", config.Name, quotedList(optionNames(other.enabledOptions())))
		}
	}
	return `// newOptions returns the library's options. They are applied to a copy of base.
	func newOptions(base $codec.Codec) *$codec.Options {
		return &$codec.Options{
			Names: ` + names + `,
			Configs: map[string][]string{
				` + configs.String() + `},
			Codec: func(on $codec.Enabled) $codec.Codec { return newHelpers(on).apply(base, on) },
		}
	}

	// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
	func FromEnvironment() *Helpers { return newHelpers(newOptions($codec.Codec{}).FromEnvironment()) }`
}

// quotedList returns the braces of a literal of type []string.
func quotedList(texts []string) string {
	if len(texts) == 0 {
		return "{}"
	}
	return "{\n" + strings.Join(lists.Map(texts, func(text string) string { return fmt.Sprintf("%q,\n", text) }), "") + "}"
}

// helpersType returns the type Helpers and its constructor.
func (f *adapterFile) helpersType() string {
	var fields, assignments strings.Builder
	for _, v := range f.variables {
		fmt.Fprintf(&fields, "%s %s\n", fieldName(v.name), v.goType)
		assignments.WriteString(v.assignment + "\n")
	}
	return `// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
	type Helpers struct {
		` + fields.String() + `}

	func newHelpers(on $codec.Enabled) *Helpers {
		h := new(Helpers)
		` + assignments.String() + `return h
	}`
}

// applyMethod returns the method that puts the helpers where a rewrite puts them, and the types that it needs.
func (f *adapterFile) applyMethod() string {
	var body, types strings.Builder
	for _, group := range f.groups {
		lines := group.adapterCode + "\n"
		if len(group.helpers) > 0 {
			lines += functionAssignments(group)
			for _, stream := range streamKinds() {
				assignment, wrapper := f.streamAssignment(group, stream)
				lines += assignment
				types.WriteString(wrapper)
			}
		}
		lines = strings.TrimSpace(lines)
		if !group.always {
			lines = "if " + changedAtRunTime(group.options) + " {\n" + lines + "\n}"
		}
		body.WriteString(lines + "\n")
	}
	return `// apply returns c with helpers in the place of the functions that the options affect.
	func (h *Helpers) apply(c $codec.Codec, on $codec.Enabled) $codec.Codec {
		` + body.String() + `return c
	}` + types.String()
}

// functionAssignments returns the lines that give the codec c a group's functions, apart from those for streams.
func functionAssignments(group helperGroup) string {
	var lines strings.Builder
	for _, name := range []string{"Marshal", "MarshalIndent", "Unmarshal", "Valid"} {
		if group.names[name] != "" {
			fmt.Fprintf(&lines, "c.%s = %s\n", name, group.names[name])
		}
	}
	return lines.String()
}

// A streamKind has the names that go with a Decoder or with an Encoder.
type streamKind struct{ name, method, ioType string }

func streamKinds() []streamKind {
	return []streamKind{{"Decoder", "Decode", "Reader"}, {"Encoder", "Encode", "Writer"}}
}

// streamAssignment returns the line that gives the codec c a group's Decoder or Encoder, if the group changes that.
// Where a helper takes the place of its method, wrapper declares a type that has the helper as that method.
func (f *adapterFile) streamAssignment(group helperGroup, stream streamKind) (assignment, wrapper string) {
	constructor := group.names["New"+stream.name]
	replacement := group.methods[stream.name+"."+stream.method]
	if constructor == "" && replacement == "" {
		return "", ""
	}
	if constructor == "" {
		constructor = f.rules.Names["New"+stream.name]
	}
	value := constructor + "(stream)"
	if replacement != "" {
		typeName := strings.ToLower(stream.name) + "WithOptions"
		value = typeName + "{" + value + ", h}"
		wrapper = fmt.Sprintf(`

		// A %[1]s passes the options in each call of %[2]s.
		type %[1]s struct {
			*%[3]s
			h *Helpers
		}

		func (s %[1]s) %[2]s(v any) error { return s.%[4]s(s.%[5]s, v) }`,
			typeName, stream.method, f.rules.Names[stream.name], replacement, stream.name)
	}
	return fmt.Sprintf("c.New%[1]s = func(stream $io.%[2]s) $codec.%[1]s { return %[3]s }\n", stream.name, stream.ioType, value), wrapper
}
