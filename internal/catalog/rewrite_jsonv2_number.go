package catalog

// This file has the helpers that teach the json/v2 module the Number of encoding/json. They are always
// added, since a Number can be in any interface, where no type of the user's shows it.

// NumberHelper is the $name of the function that the declaration of Options passes the options through, if it needs one.
const NumberHelper = "withNumber"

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
