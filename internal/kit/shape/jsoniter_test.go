package shape_test

import (
	"encoding/json"
	"reflect"
	"testing"

	jsoniter "github.com/json-iterator/go"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

func TestEncodingJSONCanBuildTheTypesOfJsoniter(t *testing.T) {
	type inner struct {
		Count jsoniter.Number `json:"count"`
	}
	type outer struct {
		inner
		Data   jsoniter.RawMessage
		Lists  map[string][]jsoniter.RawMessage
		Absent *jsoniter.RawMessage
		Bytes  []byte
	}
	const document = `{"count":1.50,"Data":{"a": [1]},"Lists":{"x":["test",null]},"Absent":null,"Bytes":"YQ=="}`
	want := outer{
		inner: inner{Count: "1.50"},
		Data:  jsoniter.RawMessage(`{"a": [1]}`),
		Lists: map[string][]jsoniter.RawMessage{"x": {[]byte(`"test"`), []byte("null")}},
		Bytes: []byte("a"),
	}
	typ := reflect.TypeFor[*outer]()
	if !shape.HoldsJsoniterTypes(typ) || shape.HoldsJsoniterTypes(reflect.TypeFor[[]json.RawMessage]()) {
		t.Error("HoldsJsoniterTypes is wrong")
	}
	var got outer
	if err := json.Unmarshal(shape.ToStandard([]byte(document), typ), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("built %+v, %v", got, err)
	}
	written, err := json.Marshal(want)
	if again := shape.FromStandard(written, typ); err != nil || string(again) != document {
		t.Errorf("wrote %s, %v", again, err)
	}
	for _, broken := range []string{``, `{"Data":`, `{"Data":1,}`, `[1]`, `{"other": 1 }`} {
		if converted := shape.ToStandard([]byte(broken), typ); json.Valid(converted) != json.Valid([]byte(broken)) {
			t.Errorf("%s became %s", broken, converted)
		}
	}
}
