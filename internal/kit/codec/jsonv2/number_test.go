package jsonv2

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/goccyv2"
)

// codecWithNumber returns json/v2 with the options that behave as encoding/json, and with support for its Number.
func codecWithNumber() codec.Codec {
	library := Library()
	return library.MustCodec(codec.ConfigWith(append(library.Options.Configs["compat"], "WithNumber")))
}

func TestANumberFromUseNumberIsWrittenAsItWasRead(t *testing.T) {
	const document = `{"id":[1,12345678901234567890,1.50,"2"]}`
	for name, c := range map[string]codec.Codec{"jsonv2": codecWithNumber(), "goccyv2": goccyv2.Library().MustCodec(codec.ConfigWith(nil))} {
		dec := c.NewDecoder(strings.NewReader(document)).(fullDecoder)
		dec.UseNumber()
		var v map[string]any
		if err := dec.Decode(&v); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, err := c.Marshal(v); err != nil || string(got) != document {
			t.Errorf("%s: Marshal: got %s, %v", name, got, err)
		}
		var out strings.Builder
		if err := c.NewEncoder(&out).Encode(v); err != nil || out.String() != document+"\n" {
			t.Errorf("%s: Encode: got %s, %v", name, &out, err)
		}
	}
}

// These options have an unmarshaler for Number, as a user's may have for any type.
func TestUseNumberKeepsTheUnmarshalersInTheOptions(t *testing.T) {
	dec := codecWithNumber().NewDecoder(strings.NewReader(`{"Plain":1.50}`)).(fullDecoder)
	dec.UseNumber()
	var v numbers
	if err := dec.Decode(&v); err != nil || v.Plain != "1.50" {
		t.Errorf("got %q, %v", v.Plain, err)
	}
}

type numbers struct {
	Plain   json.Number
	Quoted  json.Number            `json:",string"`
	Pointer *json.Number           `json:",omitzero"`
	Keys    map[json.Number]string `json:",omitzero"`
}

// goccy/v2 is left out: it refuses to decode a number into such a field, which a check of the type reports.
func TestNumberFieldsAreAsInEncodingJSON(t *testing.T) {
	c := codecWithNumber()
	for _, document := range []string{
		`{"Plain":1.50,"Quoted":"2","Pointer":1e400}`, `{"Plain":"3"}`, `{"Plain":null,"Pointer":null}`,
		`{"Keys":{"1":"a","x":"b","":"c"}}`, `{"Plain":"x"}`, `{"Plain":true}`, `{"Quoted":2}`,
	} {
		var got, want numbers
		err := c.Unmarshal([]byte(document), &got)
		wantErr := json.Unmarshal([]byte(document), &want)
		if (err == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v, %v", document, got, err, want, wantErr)
		}
	}
	for _, v := range []numbers{
		{}, {Plain: "1.50", Quoted: "2", Pointer: new(json.Number("3"))}, {Plain: "x"}, {Plain: "1,2"},
		{Keys: map[json.Number]string{"1": "a", "x": "b", "": "c"}},
	} {
		got, err := c.Marshal(v)
		want, wantErr := json.Marshal(v)
		if (err == nil) != (wantErr == nil) || string(got) != string(want) {
			t.Errorf("%+v: got %s, %v; want %s, %v", v, got, err, want, wantErr)
		}
	}
}
