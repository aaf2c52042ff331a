//go:build marshalbench_gojay

package message

import "github.com/marshalbench/marshalbench/internal/suitetest"

// validMessages returns generated messages and edge cases. Each type is tested on
// all of them, so that it also meets keys that it does not know.
func validMessages() [][]byte {
	var documents [][]byte
	for _, spec := range Specs() {
		for seed := range uint64(20) {
			documents = append(documents, suitetest.Documents(spec, seed)...)
		}
	}
	for _, document := range []string{
		`{}`,
		`null`,
		`{"key":"","name":"","age":0,"height":0,"weight":0,"alive":false}`,
		`{"key":null,"name":null,"age":null,"height":null,"weight":null,"alive":null}`,
		`{"age":-1,"num":9223372036854775807,"height":0.1,"weight":0.30000000000000004}`,
		`{"height":3.4028235e38,"flt":1e-45,"weight":-1.7976931348623157e308}`,
		`{"height":1.00000017881393432617187499,"weight":5e-324}`,
		`{"action":"<\"\u0000é\ud83d\ude95\n","desc":"\/\t\u2028","x":{"name":[1]}}`,
		"{ \"weight\" : 1.5 ,\n\t\"weight\" : 2.5 , \"alive\" : true }\n",
	} {
		documents = append(documents, []byte(document))
	}
	return documents
}
