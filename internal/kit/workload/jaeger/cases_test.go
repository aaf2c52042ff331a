//go:build marshalbench_gojay || marshalbench_fastjson

package jaeger

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// validSpans returns generated spans, and edge cases that a hand-written codec could get wrong.
func validSpans() [][]byte {
	var documents [][]byte
	for _, spec := range Specs() {
		for seed := range uint64(10) {
			documents = append(documents, suitetest.Documents(spec, seed)...)
		}
	}
	for _, document := range []string{
		`{}`,
		`null`,
		`{"references":[],"tags":[],"tag":{},"logs":[{"fields":[]}],"process":{"tags":[],"tag":{}}}`,
		`{"references":null,"tags":null,"tag":null,"logs":[{"fields":null}],"process":null}`,
		`{"traceID":null,"flags":null,"duration":null,"tags":[null,{}],"logs":[null]}`,
		`{"parentSpanID":"p","flags":4294967295,"startTime":18446744073709551615}`,
		`{"x":{"tags":[1,"]}"]},"spanID":"s","y":[{}],"tags":[{"z":null,"key":"k"}],"w":-1.5}`,
		`{"spanID":"a","spanID":"b","tag":{"a":1},"tag":{"b":2},"tags":[{}],"tags":[]}`,
		`{"tag":{"a":1},"tag":null,"logs":[{}],"logs":null}`,
		`{"span\u0049D":"\"\n","tag":{"\t\u00e9":1,"":2}}`,
		"{ \"tags\" : [ { \"value\" : true } , { \"value\" : 1 } ] ,\r\n\t\"logs\" : [ ] , \"tag\" : null }\n",
	} {
		documents = append(documents, []byte(document))
	}
	for _, value := range []string{
		`null`, `true`, `false`,
		`0`, `-0`, `72.5`, `0.30000000000000004`, `1.1e-7`, `1E300`, `5e-324`, `12345678901234567890`,
		`""`, `"<a&b>"`, `"\\"`, `"a\\\\"`, `"\\\""`, `"\"\/\b\f\n\r\t\u0000"`, `"é\u2028\ud83d\ude95"`,
		`[]`, `{}`, `[null,true,0.1,"\\",[],{},[[1e21]]]`, `{"a":null,"b":{"c":["\"}"]},"d":[],"e":{}}`,
	} {
		documents = append(documents,
			fmt.Appendf(nil, `{"tags":[{"value":%s,"key":"k"},{"value":%[1]s}],"tag":{"a":%[1]s,"b":%[1]s}}`, value))
	}
	return documents
}

func invalidSpans() []string {
	return []string{
		``, `[]`, `{"spanID":"a`,
		`{"spanID":1}`, `{"flags":4294967296}`, `{"duration":-1}`, `{"duration":"1"}`,
		`{"tags":{}}`, `{"tags":[1]}`, `{"tag":[]}`, `{"process":[]}`,
		`{"tag":{"a":}}`, `{"tag":{"a":1e999}}`, `{"tag":{"a":tru}}`, `{"tag":{"a":[1,]}}`, `{"tag":{"a":"`,
	}
}
