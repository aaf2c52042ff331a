package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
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
	maps.Copy(r.Imports, map[string]string{
		StandardImport: "encoding/json", "bytes": "bytes", "errors": "errors", "io": "io",
	})
	r.addHelper("MarshalToString", "Marshal", "marshalJSONString", `func $marshalJSONString(v $any) (string, error) {
		data, err := %s(v)
		return string(data), err
	}`)
	r.addHelper("UnmarshalFromString", "Unmarshal", "unmarshalJSONString",
		"func $unmarshalJSONString(text string, v $any) error { return %s([]byte(text), v) }")
	r.addHelper("ValidString", "Valid", "validJSONString",
		"func $validJSONString(text string) bool { return %s([]byte(text)) }")

	var signatures strings.Builder
	for _, method := range r.apiMethods() {
		r.Methods["API."+method.name] = SameMethod
		fmt.Fprintf(&signatures, "%s(%s) %s\n", method.name, method.parameters, method.results)
	}
	if r.Preset == nil {
		// As an alias, it is the same type in every package that declares it.
		r.Names["API"] = "$jsonAPI"
		r.Helpers["jsonAPI"] = "// $jsonAPI encodes and decodes JSON in one configuration.\n" +
			"type $jsonAPI = interface {\n" + signatures.String() + "}"
	}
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

// Codec returns the $name and the declaration of a helper type that implements $jsonAPI
// with some settings. It is for a library without presets, and [RewriteRules.CanSet] must allow each setting.
func (r RewriteRules) Codec(settings []Setting) (name, declaration string) {
	name = codecName(settings)
	bodies := r.bodiesWithSettings(settings)
	var source strings.Builder
	fmt.Fprintf(&source, "// $%[1]s implements $jsonAPI.\ntype $%[1]s struct{}\n", name)
	for _, method := range r.apiMethods() {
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
		bodies["NewEncoder"] = fmt.Sprintf("enc := %s(w)\nenc.SetEscapeHTML(%s)\nreturn enc", r.function("NewEncoder"), setting.Value)
		bodies["Marshal"] = `return c.MarshalIndent(v, "", "")`
		bodies["MarshalIndent"] = `var out $bytes.Buffer
			enc := c.NewEncoder(&out)
			enc.SetIndent(prefix, indent)
			if err := ` + r.encodeCall() + `; err != nil {
				return nil, err
			}
			return $bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil`
	}
	if len(decoderCalls) > 0 {
		bodies["NewDecoder"] = "dec := " + r.function("NewDecoder") + "(r)\n" + strings.Join(decoderCalls, "") + "return dec"
		bodies["Unmarshal"] = `dec := c.NewDecoder($bytes.NewReader(data))
			err := dec.Decode(v)
			if err == $io.EOF {
				return $io.ErrUnexpectedEOF
			}
			if err != nil {
				return err
			}
			if dec.Decode(new($any)) != $io.EOF {
				return $errors.New("json: unexpected data after the top-level value")
			}
			return nil`
	}
	return bodies
}

// encodeCall returns the source that encodes v with the Encoder enc.
func (r RewriteRules) encodeCall() string {
	if r.ReplacesMethod("Encoder.Encode") {
		return r.Methods["Encoder.Encode"] + "(enc, v)"
	}
	return "enc.Encode(v)"
}
