package catalog

import (
	"slices"
	"strings"
)

// A Setting is a field in the Config literal of a [Source], as the user's code sets it.
type Setting struct {
	Name string
	// Value is a Go literal, such as true.
	Value string
}

// The settings that the rules refer to. Libraries that share one give it the same name.
const (
	escapeHTML            = "EscapeHTML"
	sortMapKeys           = "SortMapKeys"
	useNumber             = "UseNumber"
	disallowUnknownFields = "DisallowUnknownFields"
	caseSensitive         = "CaseSensitive"
	validateRawMessage    = "ValidateJsonRawMessage"
	validateString        = "ValidateString"
)

func (s Setting) String() string { return s.Name + ": " + s.Value }

// isDefault reports whether leaving the setting out would mean the same.
func (s Setting) isDefault() bool {
	return slices.Contains([]string{"false", "0", `""`}, s.Value) || s == Setting{Name: "TagKey", Value: `"json"`}
}

// CarryOver sorts the settings of a Config literal. needed must be set to keep the
// behaviour that they ask for, and lost cannot be. The others hold as it is.
func (r RewriteRules) CarryOver(from *Source, settings []Setting) (needed, lost []Setting) {
	for _, setting := range settings {
		switch {
		case r.holds(from, setting):
		case from.Library == r.Library || r.CanSet(setting.Name):
			needed = append(needed, setting)
		default:
			lost = append(lost, setting)
		}
	}
	return needed, lost
}

// holds reports whether the configuration already does what a setting asks for.
func (r RewriteRules) holds(from *Source, setting Setting) bool {
	if from.Library == r.Library {
		return setting.isDefault() != slices.Contains(r.Preset.Enabled, setting.Name)
	}
	behavesSo := slices.Contains(r.Behavior, setting.Name)
	if setting.isDefault() {
		// Other settings that are off only permit something, such as any order of keys.
		mattersWhenOff := setting.Name == escapeHTML || setting.Name == caseSensitive
		return !mattersWhenOff || !behavesSo
	}
	return behavesSo || slices.Contains(from.SpeedSettings, setting.Name)
}

// StartsEscapingHTML reports whether the configuration escapes HTML, which a Config literal leaves off by not mentioning it.
func (r RewriteRules) StartsEscapingHTML(settings []Setting) bool {
	isMentioned := slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == escapeHTML })
	return !isMentioned && slices.Contains(r.Behavior, escapeHTML)
}

// StreamMethod returns the method of a Decoder or an Encoder that applies the setting, or "".
func (s Setting) StreamMethod() string {
	return map[string]string{
		useNumber:             "Decoder.UseNumber",
		disallowUnknownFields: "Decoder.DisallowUnknownFields",
		escapeHTML:            "Encoder.SetEscapeHTML",
	}[s.Name]
}

// DiffersFromStandard reports whether the setting turns on what encoding/json leaves off, or the reverse.
func (s Setting) DiffersFromStandard() bool {
	return s.isDefault() == slices.Contains(standardBehavior(), s.Name)
}

// CanSet reports whether the library can take a setting of another: as a field that the Config
// types of sonic and jsoniter share, or by a method of a stream.
func (r RewriteRules) CanSet(name string) bool {
	if r.Preset != nil {
		return slices.Contains([]string{escapeHTML, sortMapKeys, useNumber, disallowUnknownFields, caseSensitive}, name)
	}
	return r.Methods[Setting{Name: name}.StreamMethod()] == SameMethod
}

// standardBehavior returns the settings that encoding/json behaves as if it had.
func standardBehavior() []string {
	return []string{escapeHTML, sortMapKeys, validateRawMessage, validateString}
}

// codecName returns the $name of the helper type that applies some settings.
func codecName(settings []Setting) string {
	var parts []string
	for _, setting := range settings {
		if setting.isDefault() {
			parts = append(parts, "No"+setting.Name)
		} else {
			parts = append(parts, setting.Name)
		}
	}
	slices.Sort(parts)
	return "jsonCodec" + strings.Join(parts, "")
}
