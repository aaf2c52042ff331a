package wire

import "testing"

func TestAFingerprintIgnoresOnlyTheOrderOfMembers(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{`{"x":0,"y":[1,{"a":",","b":"\"}"}]}`, `{"y":[1,{"b":"\"}","a":","}],"x":0}`, true},
		{`{"x":0,"y":1}`, `{"x":1,"y":0}`, false},
		{`[1,2]`, `[2,1]`, false},
		{`[{"a":1},{"b":2}]`, `[{"b":2},{"a":1}]`, false},
		{`{"a":{"x":1},"b":{"y":2}}`, `{"a":{"y":2},"b":{"x":1}}`, false},
		{`{"a":"1,2"}`, `{"a":"2,1"}`, false},
		{`{"a":1}`, `{"a":1}}`, false},
	} {
		if same := FingerprintJSON([]byte(test.a)) == FingerprintJSON([]byte(test.b)); same != test.same {
			t.Errorf("%s and %s: the same is %t", test.a, test.b, same)
		}
	}
}
