package build_test

import "testing"

// An empty file is a valid profile, with no samples.
const profiled = `
-- go.mod --
module example.com/app

go 1.26
-- model/model.go --
package model

type Item struct{ N int }
-- cmd/default.pgo --
-- cmd/main.go --
package main

import "encoding/json"

type config struct{ N int }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return json.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

func main() {}
`

func TestAProfileAppliesToAllWorkersOrToNone(t *testing.T) {
	m := newModule(t, profiled)
	for _, test := range []struct{ goflags, target, want string }{
		{"", "./cmd.config", "off"},
		// Only the codec's worker is package cmd, and it must not get the profile alone.
		{"-pgo=auto", "./model.Item", "off"},
		{"-pgo=auto", "./cmd.config", "default.pgo"},
		{"-pgo=cmd/default.pgo", "./model.Item", "default.pgo"},
	} {
		t.Setenv("GOFLAGS", test.goflags)
		m.reopen()
		baseline := m.build(m.recipe("std", test.target))
		codec := m.build(m.codecRecipe("./cmd.codec", test.target))
		if baseline.PGO != test.want || codec.PGO != test.want {
			t.Errorf("%+v: the baseline has %q, and the codec %q", test, baseline.PGO, codec.PGO)
		}
	}
}

func TestAChangedProfileEndsTheReuseOfWorkers(t *testing.T) {
	t.Setenv("GOFLAGS", "-pgo=auto")
	m := newModule(t, profiled)
	baseline := m.build(m.recipe("std", "./cmd.config"))
	before, err := m.builder.NewReuse(baseline)
	must(t, err)
	m.write("cmd/default.pgo", []byte("another profile"))
	after, err := m.builder.NewReuse(baseline)
	must(t, err)
	if before.Source() == after.Source() {
		t.Error("workers that were built with the old profile would be reused")
	}
}
