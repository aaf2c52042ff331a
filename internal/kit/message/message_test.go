package message

import (
	"bytes"
	"reflect"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/image"
)

func build[T any](t *testing.T, document string) *T {
	t.Helper()
	message := new(T)
	if err := (Reference{}).Build([]byte(document), message); err != nil {
		t.Fatal(err)
	}
	return message
}

func dumpOf(message any) dump.Node { return Reference{}.NewDumper(nil).Dump(message) }

func wantDifferenceAt(t *testing.T, a, b any, path string) {
	t.Helper()
	if found := diff.RoundTrip(dumpOf(a), dumpOf(b)); len(found) != 1 || found[0].Path != path {
		t.Errorf("%v and %v: got the differences %v, want one at %s", a, b, found, path)
	}
}

func TestDifferencesAreAtTheKeysOfProtojson(t *testing.T) {
	type file = descriptorpb.FileDescriptorProto
	wantDifferenceAt(t, build[file](t, `{"message_type":[{"name":"a"}]}`), build[file](t, `{"messageType":[{"name":"b"}]}`), "/messageType/0/name")
	// A field that is set to zero is not one that is absent.
	wantDifferenceAt(t, build[file](t, `{"name":""}`), build[file](t, `{}`), "/name")

	wantDifferenceAt(t, build[structpb.Struct](t, `{"a":[1,{"b":null}]}`), build[structpb.Struct](t, `{"a":[1,{"b":0}]}`), "/a/1/b")
	wantDifferenceAt(t, structpb.NewNullValue(), structpb.NewStringValue("null"), "")

	withUnknown := new(file)
	withUnknown.ProtoReflect().SetUnknown([]byte{0xf8, 0x01, 0x01})
	wantDifferenceAt(t, withUnknown, new(file), "/"+unknownFieldsKey)
}

func TestMessageInAStructIsItsContent(t *testing.T) {
	type holder struct{ Body *structpb.Struct }
	fresh := holder{&structpb.Struct{Fields: map[string]*structpb.Value{"a": structpb.NewBoolValue(true)}}}
	want := new(dump.Dumper).Dump(&fresh)

	// Encoding leaves the message with its size, and a pointer to the runtime's tables.
	if _, err := proto.Marshal(fresh.Body); err != nil {
		t.Fatal(err)
	}
	var restored holder
	image.Restore(image.Of(&fresh), &restored)
	for name, value := range map[string]*holder{"encoded": &fresh, "restored": &restored} {
		if got := new(dump.Dumper).Dump(value); !bytes.Equal(got, want) {
			t.Errorf("%s: got %s, want %s", name, got.Show(200), want.Show(200))
		}
	}
	if !proto.Equal(restored.Body, fresh.Body) {
		t.Errorf("restored %v, want %v", restored.Body, fresh.Body)
	}
}

func TestShapeFollowsTheDescriptor(t *testing.T) {
	described := Reference{}.Describe(reflect.TypeFor[descriptorpb.FileDescriptorProto](), nil)
	field, pattern := described.Follow("/messageType/0/nestedType/2/reservedName")
	if field == nil || field.OtherKey != "reserved_name" || pattern != "/messageType/*/nestedType/*/reservedName" {
		t.Errorf("got the field %v at %s", field, pattern)
	}
}

func TestCanonicalTakesOutOnlyTheSpacesThatVary(t *testing.T) {
	for output, want := range map[string]string{
		`{"a":[1, 2], "b":"x, y\\", "c":"\", :  "}`: `{"a":[1,2],"b":"x, y\\","c":"\", :  "}`,
		"{\n  \"a\":  1,\n  \"b\": 2\n}":            "{\n  \"a\": 1,\n  \"b\": 2\n}",
		`{ "a" :1}`:                                 `{ "a" :1}`,
	} {
		if got := (Reference{}).Canonical([]byte(output)); string(got) != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}
