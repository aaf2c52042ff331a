package catalog

import (
	"maps"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file has the rewrite rules of the libraries that offer each configuration
// ready-made, as a variable or a package, so that the rules mostly rename.

func sonicSource() Source {
	return Source{
		Library: "sonic",
		Package: "github.com/bytedance/sonic",
		Renamed: map[string]string{
			"MarshalString":    "MarshalToString",
			"UnmarshalString":  "UnmarshalFromString",
			"NoCopyRawMessage": "RawMessage",
		},
		StandardTypes: []string{"RawMessage"},
		OwnTypes:      []string{"RawMessage"},
		Presets:       presetsOf(sonicLibrary()),
		SpeedSettings: []string{"CompactMarshaler", "CopyString", "NoValidateJSONMarshaler", "NoValidateJSONSkip"},
	}
}

func sonicRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules, groups := presetRules(w, sonicSource())
	rules.Names["*Decoder"] = "$sonic.Decoder"
	rules.Names["*Encoder"] = "$sonic.Encoder"
	rules.Behavior = []string{validateRawMessage}
	// The default configuration has package-level functions, except for streams.
	if w.hasKnownDefaults() {
		maps.Copy(rules.Names, qualifiedNames("$sonic", "Marshal", "MarshalIndent", "Unmarshal", "Valid", "ValidString"))
		rules.Names["MarshalToString"] = "$sonic.MarshalString"
		rules.Names["UnmarshalFromString"] = "$sonic.UnmarshalString"
	}
	return rules, groups
}

func jsoniterSource() Source {
	return Source{
		Library: "jsoniter",
		Package: "github.com/json-iterator/go",
		// They have no marshalers, so other libraries take them for plain bytes and strings.
		StandardTypes:   []string{"RawMessage", "Number"},
		OwnTypes:        []string{"RawMessage", "Number"},
		UnportableTypes: []string{"Any"},
		Presets:         presetsOf(jsoniterLibrary()),
		SpeedSettings:   []string{"ObjectFieldMustBeSimpleString"},
		// The last two are in the package extra.
		RegisterPrefixes: []string{"Register", "SetNamingStrategy", "SupportPrivateFields"},
	}
}

// jsoniterRules leave RawMessage and Number alone. jsoniter understands those of
// encoding/json, and its own types of these names lack their methods.
func jsoniterRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules, groups := presetRules(w, jsoniterSource())
	if w.hasKnownDefaults() {
		maps.Copy(rules.Names, qualifiedNames("$jsoniter", presetMethods()...))
	}
	maps.Copy(rules.Names, qualifiedNames("$jsoniter", "Decoder", "Encoder"))
	return rules, groups
}

// presetsOf returns the presets of a library that has a variable for each configuration.
func presetsOf(library Library) []Preset {
	return lists.Map(library.Configs, func(config Config) Preset {
		enabled := Candidate{Library: library, Config: config}.enabledOptions()
		return Preset{Variable: config.Variable, Config: config.Name, Enabled: optionNames(enabled)}
	})
}

// presetRules returns the rules that call the methods of one of a library's presets,
// or for other options those of a variable that holds a frozen Config.
func presetRules(w *optionWriter, library Source) (RewriteRules, []helperGroup) {
	c := w.candidate
	qualifier := "$" + library.Library
	rules := RewriteRules{
		Imports: map[string]string{library.Library: library.Package},
		Methods: streamMethods("Decoder.More", "Decoder.UseNumber"),
		Preset:  &Preset{Enabled: optionNames(c.enabledOptions())},
	}
	var groups []helperGroup
	switch {
	case w.hasKnownDefaults():
		rules.PresetValue = qualifier + "." + library.Presets[0].Variable
	case c.IsReadyMade():
		rules.PresetValue = qualifier + "." + c.Config.Variable
	default:
		rules.PresetValue = "$jsonConfig"
		groups = []helperGroup{frozenConfig(w, qualifier)}
	}
	rules.Names = qualifiedNames(rules.PresetValue, presetMethods()...)
	rules.Names["API"] = qualifier + ".API"
	return rules, groups
}

// frozenConfig declares $jsonConfig. The adapter sets its fields by reflection, since older versions have fewer.
func frozenConfig(w *optionWriter, qualifier string) helperGroup {
	options := w.options(anyOption)
	fields := collection{
		element: func(o Option) string { return o.Name + ": true" },
		start:   qualifier + ".Config{\n", separator: ",", terminator: ",", end: "}.Froze()",
		empty: qualifier + ".Config{}.Froze()",
	}
	w.variables = append(w.variables, optionVariable{
		name:        "jsonConfig",
		goType:      qualifier + ".API",
		declaration: w.declaration("jsonConfig", "encodes and decodes this package's JSON.", fields, options),
		assignment:  "$jsonConfig = $codec.WithFields[" + qualifier + ".Config](on).Froze()",
	})
	return helperGroup{options: options, always: true, adapterCode: "c = preset($jsonConfig)"}
}

// presetMethods returns the methods that the presets of sonic and jsoniter both have.
func presetMethods() []string {
	return []string{
		"Marshal", "MarshalIndent", "MarshalToString", "Unmarshal", "UnmarshalFromString", "Valid", "NewDecoder", "NewEncoder",
	}
}
