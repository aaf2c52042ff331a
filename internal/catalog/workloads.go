package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/kit/workload/ethrpc"
	"github.com/marshalbench/marshalbench/internal/kit/workload/jaeger"
	"github.com/marshalbench/marshalbench/internal/kit/workload/message"
	"github.com/marshalbench/marshalbench/internal/kit/workload/otio"
	"github.com/marshalbench/marshalbench/internal/kit/workload/tidb"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// A Workload is a built-in workload with the values of its parameters.
type Workload struct {
	workload.Spec
	Values workload.Params
	// Untyped is set for the companion that has the target any.
	Untyped bool
}

// Workloads returns every built-in workload, each followed by its companion.
func Workloads() []Workload {
	var all []Workload
	for _, spec := range slices.Concat(jaeger.Specs(), message.Specs(), ethrpc.Specs(), tidb.Specs(), otio.Specs()) {
		if len(spec.Ops) == 0 {
			spec.Ops = []wire.Op{wire.Decode, wire.Encode}
		}
		all = append(all, Workload{Spec: spec, Values: spec.Defaults()})
		if spec.Trees {
			spec.Name, spec.Summary, spec.Type = spec.Name+"/any", "the same as untyped trees", "any"
			spec.Tailored, spec.Ops = nil, []wire.Op{wire.Decode, wire.Encode}
			all = append(all, Workload{Spec: spec, Values: spec.Defaults(), Untyped: true})
		}
	}
	return all
}

// SelectWorkloads returns the workloads that have one of the names, or lie
// beneath one, each once. No names means all.
func SelectWorkloads(names []string) ([]Workload, error) {
	all := Workloads()
	if len(names) == 0 {
		return all, nil
	}
	var selected []Workload
	for _, name := range names {
		found := false
		for _, w := range all {
			if w.Name != name && !strings.HasPrefix(w.Name, name+"/") {
				continue
			}
			if found = true; !slices.ContainsFunc(selected, func(other Workload) bool { return other.Name == w.Name }) {
				selected = append(selected, w)
			}
		}
		if !found {
			return nil, unknownWorkload(name, all)
		}
	}
	return selected, nil
}

func unknownWorkload(name string, all []Workload) error {
	var names []string
	for _, w := range all {
		if strings.HasSuffix(w.Name, "/"+name) && !w.Untyped {
			return fmt.Errorf("unknown workload %q%s", name, suggest.Offer(w.Name))
		}
		names = append(names, w.Family(), w.Name)
	}
	return fmt.Errorf("unknown workload %q%s", name, suggest.HintOr(name, names, "marshalbench list shows them all"))
}

// Family returns the first part of the name, which is also the package's.
func (w Workload) Family() string {
	family, _, _ := strings.Cut(w.Name, "/")
	return family
}

// Candidates returns those that run without --libs.
func (w Workload) Candidates() []Candidate {
	return slices.DeleteFunc(All(), func(c Candidate) bool {
		wanted := c.Config.Default || slices.Contains(w.Libs, c.ID().String()) || w.EveryConfig && !c.Library.Binary
		return !wanted || c.Library.WhyNot(w.Untyped, w.Tailored) != ""
	})
}

// Generate yields the documents.
func (w Workload) Generate(seed uint64, indented bool) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for document := range w.Documents(seed, w.Values) {
			if indented {
				var b bytes.Buffer
				if err := json.Indent(&b, document, "", workload.Indent); err != nil {
					panic(fmt.Sprintf("%s generated what is not JSON: %v", w.Name, err))
				}
				document = b.Bytes()
			}
			if !yield(document) {
				return
			}
		}
	}
}

// FileName returns the name under which a document is written. They sort in order.
func (w Workload) FileName(index int) string {
	return fmt.Sprintf("%s-%06d.json", strings.ReplaceAll(strings.TrimSuffix(w.Name, "/any"), "/", "-"), index+1)
}
