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

// untypedSuffix ends the name of an untyped workload.
const untypedSuffix = "/any"

// A Workload is a built-in workload with the values of its parameters.
type Workload struct {
	workload.Spec
	Values workload.Params
	// Untyped is set for a workload that decodes another one's documents into the type any.
	Untyped bool
}

// Workloads returns every built-in workload. One that has an untyped variant is followed by it.
func Workloads() []Workload {
	specs := slices.Concat(jaeger.Specs(), message.Specs(), ethrpc.Specs(), tidb.Specs(), otio.Specs())
	var all []Workload
	for _, spec := range specs {
		if len(spec.Ops) == 0 {
			spec.Ops = defaultOps()
		}
		all = append(all, Workload{Spec: spec, Values: spec.Defaults()})
		if spec.Trees {
			all = append(all, untypedVariant(spec))
		}
	}
	return all
}

func defaultOps() []wire.Op { return []wire.Op{wire.Decode, wire.Encode} }

// untypedVariant returns the workload that has the documents of spec, and the target any.
func untypedVariant(spec workload.Spec) Workload {
	spec.Name += untypedSuffix
	spec.Summary = "the same as untyped trees"
	spec.Type = "any"
	spec.Tailored = nil
	spec.Ops = defaultOps()
	return Workload{Spec: spec, Values: spec.Defaults(), Untyped: true}
}

// SelectWorkloads returns the named workloads, without duplicates. A name also selects
// the workloads beneath it: jaeger selects jaeger/tagmap. With no names it returns all.
func SelectWorkloads(names []string) ([]Workload, error) {
	all := Workloads()
	if len(names) == 0 {
		return all, nil
	}
	var selected []Workload
	seen := map[string]bool{}
	for _, name := range names {
		found := false
		for _, w := range all {
			if w.Name != name && !strings.HasPrefix(w.Name, name+"/") {
				continue
			}
			found = true
			if !seen[w.Name] {
				seen[w.Name] = true
				selected = append(selected, w)
			}
		}
		if !found {
			return nil, fmt.Errorf("unknown workload %q%s", name, unknownWorkloadHint(name, all))
		}
	}
	return selected, nil
}

// unknownWorkloadHint returns the advice that ends the error for an unknown name.
func unknownWorkloadHint(typed string, all []Workload) string {
	var known []string
	for _, w := range all {
		// The user may have left out the family, as in tagmap for jaeger/tagmap.
		if !w.Untyped && strings.HasSuffix(w.Name, "/"+typed) {
			return suggest.Offer(w.Name)
		}
		known = append(known, w.Family(), w.Name)
	}
	return suggest.HintOr(typed, known, "marshalbench list shows them all")
}

// Family returns the first part of the name, which is also the name of its package under kit/workload.
func (w Workload) Family() string {
	family, _, _ := strings.Cut(w.Name, "/")
	return family
}

// Candidates returns the candidates that run on the workload without --libs.
func (w Workload) Candidates() []Candidate {
	var candidates []Candidate
	for _, c := range All() {
		applies := c.Library.WhyNotApplicable(Target{Untyped: w.Untyped, Tailored: w.Tailored}) == ""
		if applies && w.runsByDefault(c) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// runsByDefault reports whether a candidate is a default everywhere, or one that this workload adds.
func (w Workload) runsByDefault(c Candidate) bool {
	if c.Config.Default || slices.Contains(w.Libs, c.ID().String()) {
		return true
	}
	return w.EveryConfig && !c.Library.Binary
}

// Generate yields the workload's documents. The same seed and parameters give the same bytes.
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

// FileName returns the name of the file for the document at index, such as
// jaeger-tagmap-000001.json. The names sort in the order of the documents.
func (w Workload) FileName(index int) string {
	typedName := strings.TrimSuffix(w.Name, untypedSuffix)
	prefix := strings.ReplaceAll(typedName, "/", "-")
	return fmt.Sprintf("%s-%06d.json", prefix, index+1)
}
