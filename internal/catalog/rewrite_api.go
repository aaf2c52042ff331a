package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file has the rules for what only the other sources have: functions for strings,
// and values of the type API. For a library that lacks them, helpers take their place.

// An apiMethod is a method that the API types of sonic and jsoniter both have.
type apiMethod struct {
	name, parameters, arguments, results string
}

// apiMethods returns the methods for which the rules have a function.
func (r RewriteRules) apiMethods() []apiMethod {
	all := []apiMethod{
		{"Marshal", "v $any", "v", "([]byte, error)"},
		{"MarshalIndent", "v $any, prefix, indent string", "v, prefix, indent", "([]byte, error)"},
		{"MarshalToString", "v $any", "v", "(string, error)"},
		{"Unmarshal", "data []byte, v $any", "data, v", "error"},
		{"UnmarshalFromString", "text string, v $any", "text, v", "error"},
		{"Valid", "data []byte", "data", "bool"},
		{"NewDecoder", "r $io.Reader", "r", "*" + r.Names["Decoder"]},
		{"NewEncoder", "w $io.Writer", "w", "*" + r.Names["Encoder"]},
	}
	var offered []apiMethod
	for _, method := range all {
		if r.Names[method.name] != "" {
			offered = append(offered, method)
		}
	}
	return offered
}

// function returns the source with which a helper calls the function of a name.
func (r RewriteRules) function(name string) string { return cmp.Or(r.Calls[name], r.Names[name]) }

// addSharedNames completes the rules with the names that encoding/json does not have.
func (r *RewriteRules) addSharedNames() {
	r.addHelper("MarshalToString", "Marshal", "marshalJSONString", `func $marshalJSONString(v $any) (string, error) {
		data, err := %s(v)
		return string(data), err
	}`)
	r.addHelper("UnmarshalFromString", "Unmarshal", "unmarshalJSONString",
		"func $unmarshalJSONString(text string, v $any) error { return %s([]byte(text), v) }")
	r.addHelper("ValidString", "Valid", "validJSONString",
		"func $validJSONString(text string) bool { return %s([]byte(text)) }")

	for _, method := range r.apiMethods() {
		r.Methods["API."+method.name] = SameMethod
	}
	if r.Preset == nil {
		r.Names["API"] = "$" + APIHelper
	}
}

// APIHelper is the $name of the interface that stands for API if a library has no presets.
const APIHelper = "jsonAPI"

// HelperMethods returns the methods that [APIHelper] needs for code that calls the given ones.
func (r RewriteRules) HelperMethods(called []string) []string {
	var names []string
	for _, method := range r.apiMethods() {
		forStrings := map[string]string{"Marshal": "MarshalToString", "Unmarshal": "UnmarshalFromString"}[method.name]
		if slices.Contains(called, method.name) || slices.Contains(called, forStrings) {
			names = append(names, method.name)
		}
	}
	return names
}

// apiMethodsNamed returns those of [RewriteRules.apiMethods] that have one of the names.
func (r RewriteRules) apiMethodsNamed(names []string) []apiMethod {
	return lists.Filter(r.apiMethods(), func(m apiMethod) bool { return slices.Contains(names, m.name) })
}

// APIDeclaration returns the declaration of [APIHelper] with some of the [RewriteRules.HelperMethods].
func (r RewriteRules) APIDeclaration(methods []string) string {
	var signatures strings.Builder
	for _, method := range r.apiMethodsNamed(methods) {
		fmt.Fprintf(&signatures, "%s(%s) %s\n", method.name, method.parameters, method.results)
	}
	// As an alias, it is the same type in every package that declares it.
	return "// $jsonAPI encodes and decodes JSON in one configuration.\n" +
		"type $jsonAPI = interface {\n" + signatures.String() + "}"
}

// addHelper makes a helper stand for a function that the library lacks, if it has the
// function base. In declaration, %s is the call of base.
func (r *RewriteRules) addHelper(name, base, helper, declaration string) {
	if r.Names[name] == "" && r.Names[base] != "" {
		r.Names[name] = "$" + helper
		r.Helpers[helper] = fmt.Sprintf(declaration, r.function(base))
	}
}

// BytesFunction returns the function that a direct call of a function for strings
// becomes once its first argument is converted to bytes. It is "" if the library
// has a function for strings, and for any other name.
func (r RewriteRules) BytesFunction(name string) string {
	base := map[string]string{"UnmarshalFromString": "Unmarshal", "ValidString": "Valid"}[name]
	if r.Helpers[strings.TrimPrefix(r.Names[name], "$")] == "" {
		return ""
	}
	return r.function(base)
}

// Codec returns the $name and the declaration of a helper type that has the methods of $jsonAPI,
// with some settings. It is for a library without presets, and [RewriteRules.CanSet] must allow each setting.
func (r RewriteRules) Codec(settings []Setting, methods []string) (name, declaration string) {
	name = codecName(settings)
	bodies := r.bodiesWithSettings(settings)
	var source strings.Builder
	fmt.Fprintf(&source, "// $%[1]s implements $jsonAPI.\ntype $%[1]s struct{}\n", name)
	for _, method := range r.apiMethodsNamed(methods) {
		body := bodies[method.name]
		if body == "" {
			body = fmt.Sprintf("return %s(%s)", r.function(method.name), method.arguments)
		}
		fmt.Fprintf(&source, "\nfunc (c $%s) %s(%s) %s {\n%s\n}\n", name, method.name, method.parameters, method.results, body)
	}
	return name, source.String()
}

// bodiesWithSettings returns the bodies of a codec's methods that are more than a call of the
// library's function. Only a stream takes settings, so the methods that need them go through one.
func (r RewriteRules) bodiesWithSettings(settings []Setting) map[string]string {
	bodies := map[string]string{
		"MarshalToString":     "data, err := c.Marshal(v)\nreturn string(data), err",
		"UnmarshalFromString": "return c.Unmarshal([]byte(text), v)",
	}
	var decoderCalls []string
	for _, setting := range settings {
		if setting.Name != escapeHTML {
			decoderCalls = append(decoderCalls, "dec."+setting.Name+"()\n")
			continue
		}
		newEncoder := func(writer string) string {
			return fmt.Sprintf("enc := %s(%s)\nenc.SetEscapeHTML(%s)\n", r.function("NewEncoder"), writer, setting.Value)
		}
		start := "var out $bytes.Buffer\n" + newEncoder("&out")
		finish := `if err := ` + r.methodCall("Encoder", "Encode", "enc", "v") + `; err != nil {
				return nil, err
			}
			return $bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil`
		bodies["NewEncoder"] = newEncoder("w") + "return enc"
		bodies["Marshal"] = start + finish
		bodies["MarshalIndent"] = start + "enc.SetIndent(prefix, indent)\n" + finish
	}
	if len(decoderCalls) > 0 {
		newDecoder := func(reader string) string {
			return fmt.Sprintf("dec := %s(%s)\n%s", r.function("NewDecoder"), reader, strings.Join(decoderCalls, ""))
		}
		bodies["NewDecoder"] = newDecoder("r") + "return dec"
		bodies["Unmarshal"] = newDecoder("$bytes.NewReader(data)") + `err := ` + r.methodCall("Decoder", "Decode", "dec", "v") + `
			if err == $io.EOF {
				return $io.ErrUnexpectedEOF
			}
			if err != nil {
				return err
			}
			if ` + r.methodCall("Decoder", "Decode", "dec", "new($any)") + ` != $io.EOF {
				return $errors.New("json: unexpected data after the top-level value")
			}
			return nil`
	}
	return bodies
}

// methodCall returns the source that calls a method of a stream, or the function that takes its place.
func (r RewriteRules) methodCall(stream, method, receiver, argument string) string {
	if name := stream + "." + method; r.ReplacesMethod(name) {
		return fmt.Sprintf("%s(%s, %s)", r.Methods[name], receiver, argument)
	}
	return fmt.Sprintf("%s.%s(%s)", receiver, method, argument)
}
