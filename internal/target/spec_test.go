package target

import "testing"

func TestParse(t *testing.T) {
	for arg, want := range map[string]Spec{
		"./internal/model.Span":        {"./internal/model", "Span"},
		"gopkg.in/yaml.v3.Node":        {"gopkg.in/yaml.v3", "Node"},
		"..Span":                       {".", "Span"},
		"../api.Page[time.Time]":       {"../api", "Page[time.Time]"},
		"./my model:map[string]*Span":  {"./my model", "map[string]*Span"},
		".:time.Time":                  {".", "time.Time"},
		"*Span":                        {"", "*Span"},
		"map[string]time.Time":         {"", "map[string]time.Time"},
		"struct{A int `json:\"a/b\"`}": {"", "struct{A int `json:\"a/b\"`}"},
		"any":                          {"", "any"},
	} {
		if got, err := Parse(arg); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", arg, got, err)
		}
	}
	for _, arg := range []string{"", "./model.", "./model", "example.com/api", "[]./model.Span", "./....Span", "./model:[]"} {
		if got, err := Parse(arg); err == nil {
			t.Errorf("%q: got %+v, want an error", arg, got)
		}
	}
}
