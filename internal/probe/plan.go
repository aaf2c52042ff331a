// Package probe makes the inputs that samples lack: documents with the ordinary
// mistakes and rare forms on which libraries disagree, and, with the kit's
// help, values. It knows kinds of input, and nothing of any library.
package probe

import (
	"math/rand/v2"
	"slices"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Probe is one input. See [kit.Probe].
type Probe = kit.Probe

// A Plan is all the probes for a workload. The same seed gives the same plan.
type Plan struct {
	// Documents are decoded, and Values encoded.
	Documents, Values []Probe
	// Fields has the path of every field that there are probes for.
	Fields []string
}

// Sources are what a plan is made from.
type Sources struct {
	Shape     shape.Shape
	Documents []sample.Document
	// Values are the probes that a worker has made from the Go type.
	Values []Probe
	// Accepts reports whether the baseline decodes a document.
	Accepts func(document string) bool
	Seed    uint64
}

// New returns the plan.
func New(s Sources) Plan {
	examples := pickExamples(s.Documents)
	g := &generator{Sources: s, visits: map[int]int{}, hidden: map[string]bool{}, made: map[[2]string]bool{}}
	g.plan.Values = slices.Clone(s.Values)

	// The first that the baseline takes: with every field, as in a sample, or a sample itself.
	filled := string(examples[0].Raw)
	if len(filled) > maxExample {
		filled = ""
	}
	for _, document := range []string{g.fillWithin(new(maxFilled/8), 0, "", examples, nil), trim(examples[0])} {
		if len(document) <= maxFilled && s.Accepts(document) {
			filled = document
			break
		}
	}
	for i := range g.plan.Values {
		if g.plan.Values[i].Filled {
			g.plan.Values[i].Base = []byte(filled)
		}
	}

	g.walk(site{typ: 0, examples: examples, root: true})
	g.whole(g.smallDocument(examples[0]), rand.New(rand.NewPCG(s.Seed, 2)))
	g.randomScalars(rand.New(rand.NewPCG(s.Seed, 3)))
	if len(g.plan.Fields) > mostUnpacked {
		g.plan.Documents, g.plan.Values = pack(g.plan.Documents), pack(g.plan.Values)
	}
	return g.plan
}

// smallDocument returns one that the baseline takes, as near to the example as can be.
func (g *generator) smallDocument(example rawjson.Value) string {
	for _, document := range []string{trim(example), emptied(string(example.Raw))} {
		if len(document) <= maxExample && g.Accepts(document) {
			return document
		}
	}
	if len(example.Raw) <= maxFilled {
		return string(example.Raw)
	}
	return "null"
}

type generator struct {
	Sources
	plan   Plan
	quota  kit.Quota
	visits map[int]int
	// hidden has the sorts of place behind an unmarshaler that have their probes.
	hidden  map[string]bool
	scalars []slot
	// made has the base and the input of every probe so far.
	made map[[2]string]bool
	// valueOf has the number of the value probe that a document probe gave.
	valueOf map[int]int
}

// add returns the probe's number.
func (g *generator) add(p Probe) int {
	g.plan.Documents = append(g.plan.Documents, p)
	return len(g.plan.Documents)
}

// pickExamples returns a few documents from all over the samples, so that the
// cost of probing does not grow with them.
func pickExamples(documents []sample.Document) []rawjson.Value {
	const most, bytes = 16, 1 << 20
	var examples []rawjson.Value
	total := 0
	for i := 0; i < len(documents); i += (len(documents) + most - 1) / most {
		if d := documents[i]; total+len(d.Data) <= bytes && d.Value().Kind() != rawjson.Null {
			examples, total = append(examples, d.Value()), total+len(d.Data)
		}
	}
	if examples == nil {
		smallest := slices.MinFunc(documents, func(a, b sample.Document) int { return len(a.Data) - len(b.Data) })
		if examples = append(examples, smallest.Value()); len(smallest.Data) > bytes {
			examples[0] = rawjson.Value{Raw: []byte(trimTo(smallest.Value(), trimDepth))}
		}
	}
	return examples
}
