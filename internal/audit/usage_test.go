package audit

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// use returns a use from a test, in which every call had the same document.
func use(op result.Op, typeName string, calls int64, d record.Document) record.Use {
	return record.Use{
		Type: record.Type{Name: typeName}, Op: op, Caller: record.Caller{Package: "shop", InTest: true},
		Work: map[recorder.SizeClass]result.Work{
			recorder.ClassOfSize(len(d.Data)): {Calls: calls, Bytes: calls * int64(len(d.Data))},
		},
		Documents: []record.Document{d},
	}
}

func document(text string, held ...record.Held) record.Document {
	return record.Document{Data: []byte(text), Held: held}
}

func heldAt(pointer, typeName string) record.Held {
	return record.Held{Pointer: pointer, Type: record.Type{Name: typeName}}
}

func describeUsage(u *Usage) string {
	recorded, leftOut := u.Recorded()
	calls := u.Work[decode].Calls + u.Work[encode].Calls
	bytes := u.Work[decode].Bytes + u.Work[encode].Bytes
	text := fmt.Sprintf("%d calls, %d bytes, decoded %s, encoded %s, %d lossy",
		calls, bytes, recorded.Decoded, recorded.Encoded, leftOut.Lossy)
	if len(recorded.Failed) > 0 {
		text += fmt.Sprintf(", failed %s", recorded.Failed)
	}
	return text
}

func TestGather(t *testing.T) {
	module := discoverShop(t)
	tests := []struct {
		name string
		uses []record.Use
		want map[string]string
	}{{
		name: "a field's type gets its part of a document, and none of the work",
		uses: []record.Use{use(decode, "shop.Order", 10, document(`{"buyer":{"age":1}}`))},
		want: map[string]string{
			"shop.Order": `10 calls, 190 bytes, decoded [{"buyer":{"age":1}}], encoded [], 0 lossy`,
			"shop.User":  `0 calls, 0 bytes, decoded [{"age":1}], encoded [], 0 lossy`,
		},
	}, {
		name: "a document that failed is kept, and not cut up",
		uses: []record.Use{use(decode, "shop.Order", 1, record.Document{Data: []byte(`{"buyer":{},"note":1}`), Failed: true})},
		want: map[string]string{
			"shop.Order": `1 calls, 21 bytes, decoded [], encoded [], 0 lossy, failed [{"buyer":{},"note":1}]`,
		},
	}, {
		name: "uses add up, and whole documents come before parts",
		uses: []record.Use{
			use(encode, "shop.Order", 1, document(`{"buyer":{"age":1}}`)),
			use(encode, "shop.User", 2, document(`{"age":2}`)),
			use(encode, "shop.User", 3, document(`{"age":2}`)),
		},
		want: map[string]string{
			"shop.Order": `1 calls, 19 bytes, decoded [], encoded [{"buyer":{"age":1}}], 0 lossy`,
			"shop.User":  `5 calls, 45 bytes, decoded [], encoded [{"age":2} {"age":1}], 0 lossy`,
		},
	}, {
		name: "a struct in a map of any gets its document and its share of the work",
		uses: []record.Use{use(encode, "map[string]interface {}", 10, document(`{"u":{"age":1}}`, heldAt("/u", "shop.User")))},
		want: map[string]string{
			"shop.User": `10 calls, 90 bytes, decoded [], encoded [{"age":1}], 0 lossy`,
		},
	}, {
		name: "a value that holds a struct in an interface is lossy, and its other parts are not",
		uses: []record.Use{use(encode, "shop.Order", 10, document(`{"buyer":{},"extra":{"id":1}}`, heldAt("/extra", "shop.Reply")))},
		want: map[string]string{
			"shop.Order": `10 calls, 210 bytes, decoded [], encoded [], 1 lossy`,
			"shop.Reply": `10 calls, 80 bytes, decoded [], encoded [{"id":1}], 0 lossy`,
			"shop.User":  `0 calls, 0 bytes, decoded [], encoded [{}], 0 lossy`,
		},
	}, {
		name: "if the place of what is held is not known, every part is lossy",
		uses: []record.Use{use(encode, "shop.Order", 1, document(`{"buyer":{}}`, record.Held{}))},
		want: map[string]string{
			"shop.Order": `1 calls, 12 bytes, decoded [], encoded [], 1 lossy`,
			"shop.User":  `0 calls, 0 bytes, decoded [], encoded [], 1 lossy`,
		},
	}, {
		name: "what is held within a held value counts as work only once",
		uses: []record.Use{use(encode, "[]interface {}", 1,
			document(`[{"extra":{"id":1}}]`, heldAt("/0", "shop.Order"), heldAt("/0/extra", "shop.Reply")))},
		want: map[string]string{
			"shop.Order": `1 calls, 18 bytes, decoded [], encoded [], 1 lossy`,
			"shop.Reply": `0 calls, 0 bytes, decoded [], encoded [{"id":1}], 0 lossy`,
		},
	}}
	for _, test := range tests {
		got := map[string]string{}
		for typ, usage := range Gather(module, test.uses) {
			got[typ.Name] = describeUsage(usage)
		}
		if !cmp.Equal(test.want, got) {
			t.Errorf("%s (-want +got):\n%s", test.name, cmp.Diff(test.want, got))
		}
	}
}
