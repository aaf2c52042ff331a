package jsonv2

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

func TestANumberFromUseNumberIsWrittenAsItWasRead(t *testing.T) {
	const document = `{"id":[1,12345678901234567890,1.50,"2"]}`
	forEachLibrary(t, nil, func(t *testing.T, c codec.Codec) {
		dec := c.NewDecoder(strings.NewReader(document)).(fullDecoder)
		dec.UseNumber()
		var v map[string]any
		if err := dec.Decode(&v); err != nil {
			t.Fatal(err)
		}
		if got, err := c.Marshal(v); err != nil || string(got) != document {
			t.Errorf("Marshal: got %s, %v", got, err)
		}
		var out strings.Builder
		if err := c.NewEncoder(&out).Encode(v); err != nil || out.String() != document+"\n" {
			t.Errorf("Encode: got %s, %v", &out, err)
		}
	})
}

// With the module of json/v2, the options have an unmarshaler for Number, as a user's may have for any type.
func TestUseNumberKeepsTheUnmarshalersInTheOptions(t *testing.T) {
	dec := withV1Options().NewDecoder(strings.NewReader(`{"Plain":1.50}`)).(fullDecoder)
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
	c := withV1Options()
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
