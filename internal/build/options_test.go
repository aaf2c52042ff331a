package build_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/swap"
)

const moduleWithMarshaler = `
-- go.mod --
module example.com/m

go 1.26
-- m.go --
package m

import "encoding/json"

type Plain struct{ Text string }

// Nested writes a string with its inner JSON, which the outer call therefore leaves as it is.
type Nested struct{ Text string }

func (n Nested) MarshalText() ([]byte, error) { return json.Marshal(n.Text) }

func (n *Nested) UnmarshalText(text []byte) error {
	n.Text = string(text)
	return nil
}
`

// encoded returns what a worker writes for the value of a document.
func encoded(t *testing.T, w *process.Worker, document string) string {
	t.Helper()
	outcomes, err := w.Observe(t.Context(), wire.Encode, [][]byte{[]byte(document)}, 1)
	must(t, err)
	i := slices.IndexFunc(outcomes[0], func(o wire.Outcome) bool { return o.Step == wire.ByPointer })
	if i < 0 {
		t.Fatalf("nothing was encoded: %+v", outcomes)
	}
	return string(outcomes[0][i].Data)
}

func TestOneWorkerServesTheOptionsThatAnOldVersionHas(t *testing.T) {
	m := newModule(t, moduleWithMarshaler)
	r := m.recipe("goccy/auto@v0.10.5", "Plain")
	w := m.start(r)
	choose := func(name string) {
		t.Helper()
		must(t, w.SetConfig(t.Context(), r.Candidate.With(candidate.Option{Name: name}).WorkerConfig()))
	}

	choose("DecodeNoCopyString")
	if !strings.Contains(w.Hello.Unavailable, "has no option DecodeNoCopyString") {
		t.Errorf("with an option that it lacks, it says %q", w.Hello.Unavailable)
	}
	choose("UnorderedMap")
	if got := encoded(t, w, `{"Text":"<"}`); got != `{"Text":"\u003c"}` || w.Hello.Unavailable != "" {
		t.Errorf("with UnorderedMap: got %s, %q", got, w.Hello.Unavailable)
	}
	choose("DisableHTMLEscape")
	if _, isRefused := errors.AsType[*process.RefusedError](w.SetConfig(t.Context(), "other")); !isRefused {
		t.Error("it takes an unknown configuration")
	}
	if got := encoded(t, w, `{"Text":"<"}`); got != `{"Text":"<"}` {
		t.Errorf("with DisableHTMLEscape: got %s", got)
	}

	_, err := m.builder.Worker(t.Context(), m.recipe("goccy/v2@v0.10.5", "Plain"))
	if err == nil || !strings.Contains(err.Error(), "has no package github.com/goccy/go-json/jsontext; choose a newer one") {
		t.Errorf("goccy/v2 gives the error %v", err)
	}
}

func TestAConfigurableRewriteTakesTheOptionsThatItsWorkerStartsWith(t *testing.T) {
	m := newModule(t, moduleWithMarshaler)
	for id, escaping := range map[string]candidate.Option{
		"jsonv2/auto+deep":    {Name: "EscapeForHTML"},
		"goccy/auto+deep":     {Name: "DisableHTMLEscape", Off: true},
		"jsoniter/auto+deep":  {Name: "EscapeHTML"},
		"segmentio/auto+deep": {Name: "EscapeHTML"},
	} {
		r := m.recipe(id, "Nested")
		r.Candidate = r.Candidate.Configurable()
		code, err := m.builder.TargetCode(t.Context(), r.Targets[0])
		must(t, err)
		r.Switch, err = m.builder.Switch(t.Context(), code, r.Candidate, swap.Selection{})
		must(t, err)
		if module := r.Switch.Library.Module; module != r.Candidate.Library.Module && module != r.Candidate.Library.Standard {
			t.Errorf("%s: the switch is to %s", id, module)
		}
		path := m.build(r).Path
		for option, want := range map[candidate.Option]string{escaping: `"\"\\u003c\""`, escaping.Opposite(): `"\"<\""`} {
			program := process.Program{Path: path, Config: r.Candidate.With(option).WorkerConfig(), Limits: generousLimits}
			w, err := program.Start(t.Context())
			must(t, err)
			t.Cleanup(w.Close)
			if got := encoded(t, w, `"<"`); got != want {
				t.Errorf("%s with %s: got %s, want %s", id, option, got, want)
			}
		}
	}
}
