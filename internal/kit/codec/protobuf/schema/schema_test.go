package schema

import (
	"context"
	"fmt"
	"math/big"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/bufbuild/protocompile"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"
)

// derive returns the schema of a type, with the conversions in this package.
func derive(t reflect.Type) (*Schema, error) {
	s, err := Derive(t, reflect.TypeFor[Schema]().PkgPath())
	if err == nil {
		s.Package = "test"
	}
	return s, err
}

// messagesOf returns the text of a schema's messages on one line.
func messagesOf(s *Schema) string {
	_, messages, _ := strings.Cut(s.Text(), "message ")
	return "message " + strings.Join(strings.Fields(messages), " ")
}

type (
	list        []list
	TagEntry    struct{ Tag map[string]*TagEntry }
	stamp       struct{ time.Time }
	hexInt      big.Int
	page[T any] struct{ Item T }
)

func (h *hexInt) MarshalText() ([]byte, error) { return (*big.Int)(h).Append(nil, 16), nil }
func (h *hexInt) UnmarshalText([]byte) error   { return nil }

type (
	left    struct{ ID, Both int }
	right   struct{ Both int }
	shadows struct {
		left
		right
		ID string
	}
)

// A link has data that only its text shows: the user in a URL is in unexported fields.
type link struct{ URL *url.URL }

func (l *link) MarshalText() ([]byte, error)    { return l.URL.MarshalBinary() }
func (l *link) UnmarshalText(text []byte) error { return l.URL.UnmarshalBinary(text) }

// A node has marshalers, which may write any of its fields.
type node struct {
	Kept     string `json:"-"`
	children []*node
	parent   *node
	callback struct {
		Name string
		Call func()
	}
}

func (n *node) MarshalJSON() ([]byte, error) {
	return fmt.Append(nil, n.children, n.parent, n.callback.Name), nil
}

func TestDerive(t *testing.T) {
	for _, test := range []struct {
		value any
		want  string
	}{
		{[]string{}, "message StringList { repeated string values = 1; }"},
		{new(*int8), "message Int32WrapperWrapper { Int32Wrapper value = 1; } message Int32Wrapper { optional int32 value = 1; }"},
		{[]struct{ A bool }{}, "message DocumentItemList { repeated DocumentItem values = 1; } message DocumentItem { bool a = 1; }"},
		{list{}, "message List { repeated List values = 1; }"},
		{stamp{}, "message Stamp { google.protobuf.Timestamp time = 1; }"},
		{page[*hexInt]{}, "message PageHexInt { optional string item = 1; // from MarshalText }"},
		{page[*structpb.Struct]{}, "message PageStruct { .google.protobuf.Struct item = 1; }"},
		// Within the message, TagEntry is the entry of the map.
		{TagEntry{}, "message TagEntry2 { map<string, TagEntry2> tag = 1; }"},
		// JSON has neither a field that another shadows, nor two that have the same key at one depth.
		{shadows{}, "message Shadows { string id = 1; }"},
		{page[link]{}, "message PageLink { string item = 1; // from MarshalText }"},
		{struct{ ProtoReflect, SizeVT bool }{}, "message Document { bool proto_reflect_2 = 1; bool size_vt_2 = 2; }"},
		{node{}, "message Node { string kept = 1; repeated Node children = 2; }"},
		{struct {
			UserIDs    int `json:"userIDs"`
			HTTPServer int
			Dashed     int `json:"user-ids"`
			First      int `json:"1st"`
			Größe      int `json:"大小"`
			Hidden     int `json:"-"`
		}{}, "message Document { int64 user_ids = 1; int64 http_server = 2; int64 user_ids_2 = 3; int64 first = 4; int64 gr_e = 5; }"},
	} {
		s, err := derive(reflect.TypeOf(test.value))
		if err != nil {
			t.Errorf("%T: %v", test.value, err)
		} else if got := messagesOf(s); got != test.want {
			t.Errorf("%T:\n got %s\nwant %s", test.value, got, test.want)
		}
	}
}

type sealed struct{ call func() }

func (s sealed) MarshalJSON() ([]byte, error) { return fmt.Append(nil, s.call == nil), nil }

func TestErrorNamesThePlaceAndTheReason(t *testing.T) {
	for _, test := range []struct {
		value any
		want  string
	}{
		{make(chan int), "express chan int: a channel"},
		{page[[]complex64]{}, "express /Item/* (complex64): it has no complex"},
		{page[map[string]page[error]]{}, "express /Item/*/Item (error): an interface with methods"},
		{page[map[float64]int]{}, "express /Item (map[float64]int): the key of a map"},
		{page[sealed]{}, "express /Item (schema.sealed): its data is in fields that cannot be reached"},
	} {
		if _, err := derive(reflect.TypeOf(test.value)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%T: got the error %v, want one with %q", test.value, err, test.want)
		}
	}
}

func TestIntegersAreZigzagOnlyWhereThatIsSmaller(t *testing.T) {
	type counts struct {
		Negative, Positive, Zero int32
		RarelyNegative           []int
		Keys                     map[int64]*page[int16]
	}
	s, err := derive(reflect.TypeFor[counts]())
	if err != nil {
		t.Fatal(err)
	}
	// Zigzag encoding takes one more byte for 100, and nine fewer for -1.
	s.FitIntegers([]any{&counts{
		Negative: -1, Positive: 100,
		RarelyNegative: []int{-1, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100},
		Keys:           map[int64]*page[int16]{-1: nil, 1: {Item: -1}},
	}})
	const want = "message Counts { sint32 negative = 1; int32 positive = 2; int32 zero = 3; repeated int64 rarely_negative = 4; " +
		"map<sint64, PageInt16> keys = 5; } message PageInt16 { sint32 item = 1; }"
	if got := messagesOf(s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// randomType returns a type whose keys are likely to collide, or to be keywords of protobuf.
func randomType(t *rapid.T, depth int) reflect.Type {
	leaves := []any{0, int8(0), uint(0), 0.0, "", true, []byte{}, [2]byte{}, time.Time{}, time.Second, big.Int{}, struct{}{}, []any{}, TagEntry{}}
	if depth == 0 {
		return reflect.TypeOf(rapid.SampledFrom(leaves).Draw(t, "leaf"))
	}
	inner := func() reflect.Type { return randomType(t, rapid.IntRange(0, depth-1).Draw(t, "depth")) }
	switch rapid.IntRange(0, 4).Draw(t, "kind") {
	case 0:
		return reflect.PointerTo(inner())
	case 1:
		return reflect.SliceOf(inner())
	case 2:
		return reflect.MapOf(reflect.TypeOf(rapid.SampledFrom([]any{"", 0, uint8(0)}).Draw(t, "key")), inner())
	}
	keys := []string{"a", "A", "a_b", "aB", "ab", "a_2", "_a", "9", "é", "tag", "message", "optional", "map", "option", "google", "values", "entry"}
	var fields []reflect.StructField
	for i := range rapid.IntRange(0, 5).Draw(t, "fields") {
		tag := fmt.Sprintf("json:%q", rapid.SampledFrom(keys).Draw(t, "key"))
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: inner(), Tag: reflect.StructTag(tag)})
	}
	return reflect.StructOf(fields)
}

func TestPrintedSchemaIsTheOneThatRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, err := derive(randomType(t, 4))
		if err != nil {
			t.Fatal(err)
		}
		sources := protocompile.SourceAccessorFromMap(map[string]string{"test.proto": s.Text()})
		compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(&protocompile.SourceResolver{Accessor: sources})}
		compiled, err := compiler.Compile(context.Background(), "test.proto")
		if err != nil {
			t.Fatalf("%v in\n%s", err, s.Text())
		}
		options := []cmp.Option{protocmp.Transform(), protocmp.IgnoreFields(new(descriptorpb.FieldDescriptorProto), "json_name")}
		if diff := cmp.Diff(protodesc.ToFileDescriptorProto(compiled[0]), s.Descriptor("test.proto", ""), options...); diff != "" {
			t.Errorf("the descriptor differs from the text (-text +descriptor):\n%s\n%s", diff, s.Text())
		}
	})
}
