package catalog

import (
	"maps"
	"strings"
)

// This file has the rules for json/v2 with options. Its helpers have exported names, so package swap
// declares them once for each module. They offer the API of encoding/json, which json/v2 itself does not.

// OptionsHelper is the $name of the variable that holds the options.
const OptionsHelper = "Options"

// BuildFacts are what the helpers for json/v2 depend on, besides the options.
type BuildFacts struct {
	// EngineV2 is set if the toolchain's encoding/json runs on json/v2.
	EngineV2 bool
	// Experiment is set if that is so before Go 1.27, by GOEXPERIMENT. The module then forwards to the toolchain's json/v2.
	Experiment bool
	// HasSkipFunc is set for an old version of json/v2, in which an unmarshaler passes on a value with SkipFunc.
	HasSkipFunc bool
}

// ForBuild returns the candidate whose rewrite rules and adapter are written for a build.
func (c Candidate) ForBuild(facts BuildFacts) Candidate {
	c.build = facts
	return c
}

// jsonV2OptionRules returns the rules for json/v2 with options.
func jsonV2OptionRules(w *optionWriter, packages v2Packages) (RewriteRules, []helperGroup) {
	rules := packages.rules()
	// Marshaler and Unmarshaler stay: they have the same methods, and may be part of the user's API.
	rules.Names = map[string]string{}
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset")
	hasLegacyErrors := w.mayBeChanged(w.named(legacyErrors))
	if hasLegacyErrors && !packages.isStandard() {
		maps.Copy(rules.Names, qualifiedNames("$"+v1Package, errorTypes()...))
	}

	options := w.options(func(o Option) bool { return o.Name != NumberOption })
	kind := joinedOptions()
	addsNumber := packages.lacksNumber() && w.mayBeChanged(w.named(NumberOption))
	if addsNumber {
		kind.wrapper = "$" + NumberHelper
		kind.wrapperOption = numberOption()
		// The helpers understand the Number of encoding/json, so no code needs that of the package v1.
		rules.OwnTypes = nil
	}
	w.declare(OptionsHelper, "are the ways in which this module's JSON departs from the defaults of json/v2.", kind, options)
	build := w.candidate.build
	helpers := map[string]string{
		"Marshal":       v2Marshal,
		"MarshalIndent": v2MarshalIndent,
		"Unmarshal":     v2Unmarshal,
		"Valid":         v2Valid,
		"NewDecoder":    v2NewDecoder,
		"Decoder":       v2Decoder + v2ReadError(hasLegacyErrors),
		"errorReader":   v2ErrorReader,
		"keepNumber":    v2KeepNumber(build.HasSkipFunc),
		"NewEncoder":    v2NewEncoder,
		"Encoder":       v2Encoder,
		"buffers":       v2Buffers,

		"Decoder.DisallowUnknownFields": v2DisallowUnknownFields,
		"Decoder.UseNumber":             v2UseNumber,
		"Decoder.More":                  v2More(build.EngineV2 || packages.isStandard()),
		"Decoder.Buffered":              v2Buffered,
		"Decoder.InputOffset":           v2InputOffset,
		"Encoder.SetEscapeHTML":         v2SetEscapeHTML,
		"Encoder.SetIndent":             v2SetIndent,
	}
	if addsNumber {
		maps.Copy(helpers, numberHelpers())
	}
	if packages.v2 == jsonV2Module && build.Experiment && !build.HasSkipFunc {
		// keepNumber would need the toolchain's SkipFunc, for which the module has no name.
		delete(rules.Methods, "Decoder.UseNumber")
		delete(helpers, "Decoder.UseNumber")
		delete(helpers, "keepNumber")
	}
	if packages.isStandard() {
		// A file imports a package under one name only.
		for name, helper := range helpers {
			helpers[name] = strings.ReplaceAll(helper, "$"+StandardImport+".", "$"+v1Package+".")
		}
	}
	names := map[string]string{}
	for _, name := range []string{"Marshal", "MarshalIndent", "Unmarshal", "Valid", "NewDecoder", "Decoder", "NewEncoder", "Encoder"} {
		names[name] = "$" + name
	}
	return rules, []helperGroup{{
		options: options, always: true, names: names, helpers: helpers,
		adapterCode: "c.ReadArray = func(r $io.Reader, next func() any) error { return readArray(r, next, $Options) }",
	}}
}

// joinedOptions is the collection of json/v2.
func joinedOptions() collection {
	return collection{
		goType:  "$jsonv2.Options",
		element: func(o Option) string { return "$" + o.declaredIn + "." + o.Name + "(true)" },
		start:   "$jsonv2.JoinOptions(\n", separator: ",", terminator: ",", end: ")",
		empty: "$jsonv2.JoinOptions()",
		add:   "%[1]s = $jsonv2.JoinOptions(%[1]s, %[2]s)",
	}
}

const v2Marshal = `// $Marshal returns the JSON encoding of v.
func $Marshal(v $any) ([]byte, error) {
	data, err := $jsonv2.Marshal(v, $Options)
	if err != nil {
		return nil, err // json/v2 also returns what it had written so far
	}
	return data, nil
}`

const v2MarshalIndent = `// $MarshalIndent is like $Marshal, but starts each element on a new line, after prefix and copies of indent.
func $MarshalIndent(v $any, prefix, indent string) ([]byte, error) {
	data, err := $Marshal(v)
	if err != nil {
		return nil, err
	}
	// The options of json/v2 for this panic on anything but spaces and tabs.
	var indented $bytes.Buffer
	if err := $json.Indent(&indented, data, prefix, indent); err != nil {
		return nil, err
	}
	return indented.Bytes(), nil
}`

const v2Unmarshal = `// $Unmarshal decodes data into the value that v points to.
func $Unmarshal(data []byte, v $any) error {
	return $jsonv2.Unmarshal(data, v, $Options)
}`

const v2Valid = `// $Valid reports whether data is one JSON value.
func $Valid(data []byte) bool {
	return $jsontext.Value(data).IsValid($Options)
}`
