//go:build unix

package build_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/kit/workload/otio"
)

// edgeCases has, by target, documents that every worker must read as encoding/json does.
var edgeCases = map[string][]string{
	"any": {
		`null`, `true`, `false`, `0`, `-17`, `2.5`, `""`, `"text"`, `[]`, `{}`, " [ [ ] ,\n\t{ } , null ] ",
		`{"b":1,"a":{"z":[],"":{}},"é":2,"B":3,"ab":4}`,
		`["é世😀","\u00e9\u4e16\ud83d\ude00","\"\\\/\b\f\n\r\t","<&>\u2028",{"a\u0000b":"c\u0000d"}]`,
		`"a string that is long enough for vector code, \u001b with an escape in the middle of it"`,
		`[-0.0,0.1,0.30000000000000004,23.976023976023978,1e-6,9.9e-7,1e-7,1e20,1e21,1.2345678901234568e20]`,
		`[5e-324,2.2250738585072014e-308,1.7976931348623157e308,0.9868011474609375,1E+2]`,
		`[9007199254740992,-9223372036854775808,9223372036854775808]`,
	},
	"otio": {
		`{}`, `null`, `{"metadata":{},"tracks":{"children":[]}}`,
		`{"name":null,"metadata":null,"global_start_time":null,"tracks":{"enabled":null,"children":[null,{"children":null}]}}`,
		`{"tracks":{"enabled":true,"name":"b"},"global_start_time":{"rate":23.976023976023978,"value":-0.0},"name":"a"}`,
		`{"extra":{"name":"no","list":[1,{"a":[]},"}"]},"nam":1,"names":true,"name":"é\n\ud83d\ude00","last":null}`,
		`{"n\u0061me":"an escaped key","metadata":{"\u00e9":1}}`,
		`{"name":"first","name":"last","metadata":{"a":[1],"a":2},"metadata":{"b":3}}`,
		`{"metadata":{"z":null,"y":[1,"a",false,[],{},null],"x":{"b":0.1,"a":{}},"big":9007199254740993}}`,
	},
}

// documentsFor returns the edge cases, a real timeline, a very deep document and many floats.
func documentsFor(t *testing.T, target string) []string {
	small := smallTimeline(t)
	var indented bytes.Buffer
	must(t, json.Indent(&indented, []byte(small), "", workload.Indent))

	random := rand.New(rand.NewPCG(1, 2))
	floats := make([]string, 2000)
	for i := range floats {
		floats[i] = strconv.FormatFloat(random.NormFloat64()*math.Pow10(i%60-30), 'e', -1, 64)
	}
	return append(slices.Clone(edgeCases[target]), small, indented.String(), nested(target, 10_000),
		`{"metadata":{"floats":[`+strings.Join(floats, ",")+`]}}`)
}

// nested returns a document with that many levels.
func nested(target string, levels int) string {
	if target == "otio" {
		return `{"metadata":{"a":` + nested("any", levels-2) + `}}`
	}
	return strings.Repeat("[", levels) + "1" + strings.Repeat("]", levels)
}

func smallTimeline(t testing.TB) string {
	const name = "otio/small"
	for _, spec := range otio.Specs() {
		if spec.Name == name {
			return string(slices.Collect(spec.Documents(1, spec.Defaults()))[0])
		}
	}
	t.Fatalf("there is no workload %s", name)
	return ""
}
