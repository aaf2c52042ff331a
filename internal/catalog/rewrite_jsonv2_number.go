package catalog

// This file has the helpers that teach the json/v2 module the Number of encoding/json. They make
// every call slower, so they are an option of their own, which auto chooses like any other.

const (
	// NumberOption is the name of that option.
	NumberOption = "WithNumber"
	// NumberHelper is the $name of the function that the declaration of Options then passes the others through.
	NumberHelper = "withNumber"
)

func numberOption() Option {
	return Option{
		Name: NumberOption, Summary: "adds marshalers for json.Number, which is a string to json/v2 before Go 1.27",
		Decodes: true, Encodes: true, Compatible: true, Searchable: true,
	}
}

// numberHelpers leave the work to the Number of the package v1, whose methods are those that encoding/json has from Go 1.27 on.
func numberHelpers() map[string]string {
	return map[string]string{
		NumberHelper:      v2WithNumber,
		"marshalNumber":   v2MarshalNumber,
		"unmarshalNumber": v2UnmarshalNumber,
	}
}

const v2WithNumber = `// $withNumber adds support for the Number of encoding/json, which json/v2 takes for a string before Go 1.27.
func $withNumber(options $jsonv2.Options) $jsonv2.Options {
	marshalers, _ := $jsonv2.GetOption(options, $jsonv2.WithMarshalers)
	marshalers = $jsonv2.JoinMarshalers(marshalers, $jsonv2.MarshalToFunc($marshalNumber))
	unmarshalers, _ := $jsonv2.GetOption(options, $jsonv2.WithUnmarshalers)
	unmarshalers = $jsonv2.JoinUnmarshalers(unmarshalers, $jsonv2.UnmarshalFromFunc($unmarshalNumber))
	return $jsonv2.JoinOptions(options, $jsonv2.WithMarshalers(marshalers), $jsonv2.WithUnmarshalers(unmarshalers))
}`

const v2MarshalNumber = `func $marshalNumber(enc *$jsontext.Encoder, n $json.Number) error {
	container, tokens := enc.StackIndex(enc.StackDepth())
	if container == '{' && tokens%2 == 0 {
		// As the key of a map, a Number may be any string.
		return enc.WriteToken($jsontext.String(string(n)))
	}
	return $jsonv1.Number(n).MarshalJSONTo(enc)
}`

const v2UnmarshalNumber = `func $unmarshalNumber(dec *$jsontext.Decoder, n *$json.Number) error {
	container, tokens := dec.StackIndex(dec.StackDepth())
	if container == '{' && tokens%2 == 0 {
		// As the key of a map, a Number may be any string.
		return $jsonv2.UnmarshalDecode(dec, (*string)(n))
	}
	return (*$jsonv1.Number)(n).UnmarshalJSONFrom(dec)
}`
