package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file has the means to write the helpers that apply a library's options. They are
// written once, in terms of variables that hold the options, and are used in three ways:
//
//   - In a rewrite, each variable is declared with the candidate's options.
//   - In a library's adapter, each is a field that is set at run time (see adapter.go).
//   - In a configurable rewrite, each is read from that adapter.

// A helperGroup is the helpers that apply some of a library's options, such as those for decoding.
// While these options are at their defaults, code calls the library's own functions.
type helperGroup struct {
	options []Option
	// always is set if the helpers are used even with the defaults.
	always bool
	// names, methods and helpers are added to the fields of those names in [RewriteRules].
	names, methods, helpers map[string]string
	// adapterCode is what the adapter does to its codec c, beyond what names and methods say.
	adapterCode string
}

// An optionVariable is a helper that holds options.
type optionVariable struct {
	name, goType string
	// declaration gives it the candidate's options.
	declaration string
	// assignment sets it from on, a codec.Enabled, in the adapter.
	assignment string
}

// An optionWriter writes the parts of helpers that depend on options.
type optionWriter struct {
	candidate Candidate
	// atRunTime is set if the values of the options are not known yet.
	atRunTime bool
	// missing names the options that the version of the library lacks.
	missing   []string
	variables []optionVariable
}

// options returns those that the library has and that are wanted, without aliases.
func (w *optionWriter) options(wanted func(Option) bool) []Option {
	return lists.Filter(w.candidate.Options(), func(o Option) bool {
		return wanted(o) && !o.isAlias() && !slices.Contains(w.missing, o.Name)
	})
}

// named is like options, for those of the given names.
func (w *optionWriter) named(names ...string) []Option {
	return w.options(func(o Option) bool { return slices.Contains(names, o.Name) })
}

func anyOption(Option) bool         { return true }
func encodes(o Option) bool         { return o.Encodes }
func decodes(o Option) bool         { return o.Decodes }
func pointsIntoInput(o Option) bool { return o.pointsIntoInput }

func (w *optionWriter) isOn(o Option) bool { return !w.candidate.Value(o.Name).Off }

// isChanged reports whether any of the options is not at its default.
func (w *optionWriter) isChanged(options []Option) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return w.isOn(o) != o.Default })
}

// mayBeChanged is like isChanged, and also true if that shows only at run time.
func (w *optionWriter) mayBeChanged(options []Option) bool {
	return len(options) > 0 && (w.atRunTime || w.isChanged(options))
}

// hasKnownDefaults reports whether all options are known to be at their defaults.
func (w *optionWriter) hasKnownDefaults() bool { return !w.atRunTime && w.candidate.hasDefaults() }

// changedAtRunTime returns the adapter's expression for isChanged.
func changedAtRunTime(options []Option) string {
	return strings.Join(lists.Map(options, func(o Option) string {
		if o.Default {
			return fmt.Sprintf("!on[%q]", o.Name)
		}
		return fmt.Sprintf("on[%q]", o.Name)
	}), " ||\n")
}

// ifChanged returns the lines that run a statement if any of the options is not at its default.
// If that shows only at run time, they test a new variable with the given $name.
func (w *optionWriter) ifChanged(name string, options []Option, statement string) string {
	switch {
	case !w.mayBeChanged(options):
		return ""
	case !w.atRunTime:
		return statement + "\n"
	}
	w.variables = append(w.variables, optionVariable{
		name: name, goType: "bool", assignment: "$" + name + " = " + changedAtRunTime(options),
	})
	return "if $" + name + " {\n" + statement + "\n}\n"
}

// A collection is a kind of value in which a library takes several options.
type collection struct {
	goType string
	// element returns the source of an option that is on.
	element func(Option) string
	// start and end enclose the elements, and separator follows each of them but the last, which has terminator.
	start, separator, terminator, end string
	// empty is the value without any option.
	empty string
	// add is the format of the statement that adds an element, the second operand, to a variable, the first.
	add string
	// wrapper is a function that the whole value is passed through, if any, and wrapperOption the option that it stands for.
	wrapper       string
	wrapperOption Option
}

// wrap returns the source of a value after the wrapper.
func (c collection) wrap(value string) string {
	if c.wrapper == "" {
		return value
	}
	return c.wrapper + "(" + value + ")"
}

// sliceOf is the collection for options that are functions of a package, without arguments.
func sliceOf(qualifier, elementType string) collection {
	goType := "[]" + qualifier + "." + elementType
	return collection{
		goType:  goType,
		element: func(o Option) string { return qualifier + "." + o.Name + "()" },
		start:   goType + "{\n", separator: ",", terminator: ",", end: "}",
		empty: goType + "{}",
		add:   "%[1]s = append(%[1]s, %[2]s)",
	}
}

// flagsOf is the collection for options that are constants of a package, with one bit each.
func flagsOf(qualifier, flagsType string) collection {
	goType := qualifier + "." + flagsType
	return collection{
		goType:    goType,
		element:   func(o Option) string { return qualifier + "." + o.Name },
		separator: " |",
		empty:     goType + "(0)",
		add:       "%s |= %s",
	}
}

// declare adds a variable that holds those of the options which are on. doc ends a sentence that starts with its name.
func (w *optionWriter) declare(name, doc string, kind collection, options []Option) {
	var assignment strings.Builder
	fmt.Fprintf(&assignment, "$%s = %s", name, kind.empty)
	for _, o := range options {
		fmt.Fprintf(&assignment, "\nif on[%q] {\n%s\n}", o.Name, fmt.Sprintf(kind.add, "$"+name, kind.element(o)))
	}
	if kind.wrapper != "" {
		fmt.Fprintf(&assignment, "\nif on[%q] {\n$%s = %s\n}", kind.wrapperOption.Name, name, kind.wrap("$"+name))
	}
	w.variables = append(w.variables, optionVariable{
		name: name, goType: kind.goType, declaration: w.declaration(name, doc, kind, options), assignment: assignment.String(),
	})
}

// declaration returns a variable with the candidate's options, one to a line and each beneath its reason.
func (w *optionWriter) declaration(name, doc string, kind collection, options []Option) string {
	var source strings.Builder
	fmt.Fprintf(&source, "// $%s %s\n", name, doc)
	for _, o := range options {
		if reason := w.candidate.reasons[o.Name]; reason != "" && !w.isOn(o) {
			source.WriteString(comment(o.Name + " is off. " + reason))
		}
	}
	if reason := w.candidate.reasons[kind.wrapperOption.Name]; reason != "" {
		source.WriteString(comment("They also support json.Number. " + reason))
	}
	fmt.Fprintf(&source, "var $%s = %s", name, kind.wrap(w.value(kind, options)))
	return source.String()
}

// value returns the source of a collection with those of the options that are on.
func (w *optionWriter) value(kind collection, options []Option) string {
	enabled := lists.Filter(options, w.isOn)
	if len(enabled) == 0 {
		return kind.empty
	}
	var source strings.Builder
	source.WriteString(cmp.Or(kind.start, "\n"))
	for i, o := range enabled {
		after := kind.separator
		if i == len(enabled)-1 {
			after = kind.terminator
		}
		source.WriteString(comment(o.sentence() + " " + w.candidate.reasons[o.Name]))
		source.WriteString(kind.element(o) + after + "\n")
	}
	return strings.TrimSpace(source.String() + kind.end)
}

// comment returns the lines of a comment with a text, short enough for projects that limit the length of a line.
func comment(text string) string {
	const width = 92
	var lines strings.Builder
	line := "//"
	for word := range strings.FieldsSeq(commentText(text)) {
		if line != "//" && len(line+" "+word) > width {
			lines.WriteString(line + "\n")
			line = "//"
		}
		line += " " + word
	}
	return lines.String() + line + "\n"
}

// commentText makes any text fit for a comment in a template. A dollar sign
// would start a $name there, so it is written as its escape in Go.
func commentText(text string) string {
	printable := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	return strings.ReplaceAll(strings.Join(strings.Fields(printable), " "), "$", `\x24`)
}

// adapterImport is the key under which configurable rules have the library's adapter in Imports.
const adapterImport = "marshalbenchadapter"

// addGroups makes the rules go through those of the helpers that the candidate needs.
func (w *optionWriter) addGroups(rules *RewriteRules, groups []helperGroup) {
	for _, group := range groups {
		if group.always || w.mayBeChanged(group.options) {
			maps.Copy(rules.Names, group.names)
			maps.Copy(rules.Methods, group.methods)
			maps.Copy(rules.Helpers, group.helpers)
		}
	}
	for _, v := range w.variables {
		rules.Helpers[v.name] = v.declaration
		if w.atRunTime {
			rules.Imports[adapterImport] = kit.WorkerImportPath + "/codec/" + w.candidate.Adapter()
			rules.Helpers[v.name] = fmt.Sprintf("var $%s = $%s.FromEnvironment().%s", v.name, adapterImport, fieldName(v.name))
		}
	}
}

// behaviorFrom returns [RewriteRules.Behavior]. base is what the library does with all its options off.
func (c Candidate) behaviorFrom(base []string) []string {
	behavior := slices.Clone(base)
	for _, o := range c.enabledOptions() {
		behavior = lists.Without(append(behavior, o.addsBehavior), []string{o.removesBehavior, ""})
	}
	return behavior
}

// hasDefaults reports whether every option is at the library's default.
func (c Candidate) hasDefaults() bool {
	return !slices.ContainsFunc(c.Options(), func(o Option) bool { return c.Value(o.Name) != o.value(o.Default) })
}

// rewrittenAs returns the id, without a version, of what the rewritten code then uses.
func (c Candidate) rewrittenAs() candidate.ID {
	id := candidate.ID{Name: c.Library.Name, Config: c.Config.Name}
	if !c.configurable && !c.hasV2API() && c.hasDefaults() {
		id.Config = ""
		return id
	}
	return id.WithOptions(c.ExtraOptions())
}
