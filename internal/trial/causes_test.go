package trial

import (
	"fmt"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

// logged returns the failure of a test that has called t.Error on a line.
func logged(line int, message string) failure {
	output := fmt.Sprintf("    a_test.go:%d: %s", line, strings.ReplaceAll(message, "\n", "\n        "))
	return failure{Test: result.Test{Package: "p", Name: "TestA/empty_list", Output: output}, kind: result.TestFails}
}

func testify(message string) string {
	return "\n\tError Trace:\t/app/a_test.go:9\n\tError:      \t" +
		strings.ReplaceAll(message, "\n", "\n\t            \t") + "\n\tTest:       \tTestA"
}

// TestMessagesFromDifferentLinesAreGroupedByCause has the messages of one cause in each list.
func TestMessagesFromDifferentLinesAreGroupedByCause(t *testing.T) {
	causes := [][]string{
		{
			`json: cannot unmarshal JSON object into Go shop.Order: embedded field meta must have a name [PlaceOrder error]`,
			`Load() failed: reading "a.json": json: unable to unmarshal JSON object into Go []*shop.Item within "/0": ` +
				`embedded field meta must have a name`,
			testify("Received unexpected error:\njson: cannot marshal from Go shop.Cart: embedded field meta must have a name"),
		},
		{
			`json: cannot unmarshal string into Go struct field Order.count of type int64`,
			`expected no error, got "json: cannot unmarshal string into Go struct field Item.size of type int64"`,
			`decoding (json: cannot unmarshal string into Go struct field Cart.items.n of type int64)`,
		},
		{`json: cannot unmarshal number into Go struct field Order.paid of type bool`},
		{`want json: cannot unmarshal number into Go struct field Order.paid of type bool, got nil`},
		{`json: cannot marshal from Go time.Duration within "/ttl": no default representation`,
			`json: unable to marshal from Go time.Duration: no default representation`},
		{`json: unsupported type: chan int`},
		{`json: unsupported value: NaN`},
		{`jsontext: duplicate object member name "a"`, `saving: jsontext: duplicate object member name "id" within "/x"`},
		{`EOF [ListOrders error]`, `Get() error = EOF, want nil`, `[want err: <nil>, actual err:EOF]`},
		{`reading the body: unexpected EOF`},
		{`Next() did not return EOF`},
		{`Next() did not return shop.Error`, `Next() did not return shop.Error`},
		{`Next() did not return json.SyntaxError`},
		{`"Syntax error at index 3: invalid char\n\n\t<html>"`, `got "Syntax error at index 17: invalid char\n\n\t{x"`},
		{`"Syntax error at index 3: eof\n\n\t{"`},
		{
			`shop.Order.Name: ReadString: expects " or n, but found 1, error found in #9 byte of ...|{"name":1}|...`,
			`load: shop.Item.ID: ReadString: expects " or n, but found 7, error found in #3 byte of ...|{"id":7}|...`,
		},
		{
			"ReadString: expects \" or n, but found \x00, error found in #0 byte of ...||...",
			"[]string: decode slice: expect [ or n, but found \x00, error found in #0 byte of ...||...",
		},
		{`order 17: the total does not add up`, `loading cart "b": the total does not add up`},

		{
			`Marshal() = {"id":1,"count":0}, want {"id":1}`,
			`expected {"a":{"b":1}} but was {"a":{"b":1,"on":false},"inner":{"n":0}}`,
			`got = map[nullable:false], want map[]`,
			fmt.Sprintf("got %v, want %v", []byte(`{"n":0}`), []byte(`{}`)),
			testify("Not equal: \nexpected: \"{}\"\nactual  : \"{\\\"n\\\":0}\""),
		},
		{`got {"id":1}, want {"id":1,"tags":[]}`},
		{
			`got {"tags":[]}, want {"tags":null}`,
			`got shop.Order{Tags:[]string{}}, want shop.Order{Tags:[]string(nil)}`,
			"Order mismatch (-want +got):\n  shop.Order{\n- \tTags: nil,\n+ \tTags: []string{},\n  }",
		},
		{`got {"tags":[],"n":0}, want {"tags":null}`},
		{`got {"b":2,"a":1}, want {"a":1,"b":2}`, `expected headers {"y":"1","x":"2"} to be {"x":"2","y":"1"}`},
		{`got {"a":"<"}, want {"a":"\u003c"}`, `got "\"a&b\"", want "\"a\\u0026b\""`},
		{`unexpected json: got {"a":null}, want {"a":[]}`, `cart.json: got {"a":null}, want {"a":{}}`},
		{`got "{}\n", want "{}"`},

		// These say too little to be grouped with the same message from another line.
		{`got {"a":1}, want {"a":2}`}, {`got {"a":1}, want {"a":2}`},
		{`ListOrders returned the wrong page size 1, want 2`}, {`ListOrders returned the wrong page size 1, want 2`},
		{testify("An error is expected but got nil.")}, {testify("An error is expected but got nil.")},
		{`testdata/order.json: got 1 item, want 2`}, {`testdata/user.json: got 3 item, want 4`},
		{`wrong json: {"a":1}`}, {`wrong json: {"b":2}`},
		{`PlaceOrder failed`}, {`CancelOrder failed`},
	}
	line := 0
	firstWithKey := map[causeKey]string{}
	for _, messages := range causes {
		var first causeKey
		for i, message := range messages {
			line++
			key := logged(line, message).cause().key
			switch other, isTaken := firstWithKey[key]; {
			case i > 0 && key != first:
				t.Errorf("%q is not grouped with %q:\n%q\n%q", message, messages[0], key, first)
			case i == 0 && isTaken:
				t.Errorf("%q is grouped with %q", message, other)
			case i == 0:
				first = key
				firstWithKey[key] = message
			}
		}
	}
}

func TestMessagesFromOneLineAreGroupedUnlessTheyShowAnotherCause(t *testing.T) {
	for _, test := range []struct {
		a, b    string
		grouped bool
	}{
		{`got 1, want 2`, `got 30, want 4.5`, true},
		{`got {"name":""}, want {"name":"a"}`, `got {"id":0}, want {"id":7}`, true},
		{`got {"name":""}, want {"name":"a"}`, `got {"id":1e2}, want {"id":100}`, false},
		{`empty list: wrong`, `"other": wrong`, true},
		{`error: json: unsupported value: NaN`, `error: json: unsupported type: func()`, false},
		{`status 500`, `connection refused`, false},
	} {
		if grouped := logged(1, test.a).cause().key == logged(1, test.b).cause().key; grouped != test.grouped {
			t.Errorf("%q and %q: grouped is %t", test.a, test.b, grouped)
		}
	}
}

func TestCrashesAreGroupedByTheFunctionThatCrashed(t *testing.T) {
	crashIn := func(test, function string) failure {
		output := "panic: runtime error: nil pointer dereference [recovered, repanicked]\n\ngoroutine 7 [running]:\n" +
			"testing.tRunner.func1.2({0x1, 0x2})\n\t/go/testing.go:1\npanic({0x1?, 0x2?})\n\t/go/panic.go:2\n" +
			function + "(0xc000)\n\t/app/a.go:3 +0x1\n"
		return failure{Test: result.Test{Name: test, Output: output}, kind: result.TestCrashes}
	}
	groups := groupByCause([]failure{
		crashIn("TestA", "example.com/app.(*Order).Total"),
		crashIn("TestB", "example.com/app.load"),
		crashIn("TestC", "example.com/app.(*Order).Total"),
	})
	const message = "crash 'panic: runtime error: nil pointer dereference': "
	if got := summary(result.Tests{Broken: groups}); got != message+"TestA TestC; "+message+"TestB; 0 passed" {
		t.Error(got)
	}
}

func TestAGroupSaysWhatItsTestsHaveInCommon(t *testing.T) {
	for message, want := range map[string]string{
		`Get() failed: json: unsupported value: NaN [Get error]`: "json: unsupported value: NaN []",
		`got {"n":0,"a":[]}, want {"a":null}`:                    `got {"n":0,"a":[]}, want {"a":null} [{empty-added n} {null-as-empty a}]`,
		testify("Received unexpected error:\nno such order"):     "Received unexpected error: no such order []",
	} {
		group := groupByCause([]failure{logged(1, message)})[0]
		if got := fmt.Sprint(group.Message, " ", group.Mismatches); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatATestLogsWhenItPassesIsNotItsCause(t *testing.T) {
	const usual = "    a_test.go:3: no error yet\nserver.go:9: failed to find a cache\n"
	f := logged(5, "wrong total")
	f.Output = usual + f.Output + "\n    a_test.go:7: done"
	f.passing = &testResult{logLocations: logLocationsIn([]string{usual})}
	if got := f.cause().message; got != "wrong total" {
		t.Errorf("got %q", got)
	}
}

func FuzzCause(f *testing.F) {
	f.Add(`got {"a":[1,"\""}, want ]} "json: (x`)
	f.Add("(-want +got)\n- a\n\n+ b: EOF")
	f.Add(`"json: " "invalid character '"' ReadString: x, error found in #`)
	f.Fuzz(func(t *testing.T, message string) {
		if logged(1, message).cause().message == "" {
			t.Error("the cause has no message")
		}
	})
}
