package probe

import (
	"cmp"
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
	// Documents are the probes to decode, and Values the probes to encode.
	Documents, Values []Probe
	// Fields has the path of every struct field that was found in the type.
	Fields []string
	// Growing are the probes that are timed at several sizes.
	Growing []Probe
	// Filled is a document that the baseline accepts, with as many fields as it can have. It may be empty.
	Filled string

	streamMaterial
}

// Sources are what a plan is made from.
type Sources struct {
	Shape shape.Shape
	// Documents may be empty. The probes are then made from the type alone.
	Documents []sample.Document
	// Values are the probes that a worker has made from the Go type.
	Values []Probe
	// Accepts reports whether the baseline decodes a document.
	Accepts func(document string) bool
	Seed    uint64
	// Needs is set in an audit. Every place then gets the full set of document probes, most of
	// which it shares with alike places. Needs is asked about each of those, with only its
	// Family and Shared set, and reports whether it has to run here too.
	Needs func(Probe) bool
}

// New returns the plan for a workload.
func New(s Sources) Plan {
	g := &generator{
		Sources:       s,
		visits:        map[int]int{},
		untypedSeen:   map[string]bool{},
		callClasses:   map[string]bool{},
		added:         map[probeTexts]bool{},
		valueProbeFor: map[int]int{},
	}
	examples := pickExamples(s.Documents)
	if len(examples) == 0 {
		examples = g.madeUpExamples()
	}

	g.plan.Values = slices.Clone(s.Values)
	g.plan.Filled = g.filledDocument(examples)
	for i := range g.plan.Values {
		if g.plan.Values[i].Filled {
			g.plan.Values[i].Base = []byte(g.plan.Filled)
		}
	}

	g.walk(place{typ: rootType, examples: examples, isRoot: true})
	g.addWholeDocumentProbes(g.smallDocument(examples[0]), rand.New(rand.NewPCG(s.Seed, 2)))
	g.addRandomScalars(rand.New(rand.NewPCG(s.Seed, 3)))
	if len(g.plan.Fields) > maxFieldsUnpacked && s.Needs == nil {
		g.plan.Documents = pack(g.plan.Documents)
		g.plan.Values = pack(g.plan.Values)
	}
	// The first that shows a library to be slow is its example, so those under an unknown key come last.
	slices.SortStableFunc(g.plan.Growing, func(a, b Probe) int { return cmp.Compare(a.Family.Variant, b.Family.Variant) })
	isDocument := func(p Probe) bool { return p.Path == "" && string(p.Input) == g.plan.document }
	g.plan.number = 1 + slices.IndexFunc(g.plan.Documents, isDocument)
	return g.plan
}

// A generator holds the state of a plan while it is made.
type generator struct {
	Sources
	plan  Plan
	quota kit.Quota
	// visits counts how often each type has been entered. See [kit.MaxVisits].
	visits map[int]int
	// untypedSeen has the key and JSON kind of each place of unknown type that has been probed.
	untypedSeen map[string]bool
	// scalars are the scalar places that got the full set of probes. They get random values too.
	scalars []mutator
	// callClasses has the callClass of each place so far.
	callClasses map[string]bool
	// added has the texts of every document probe so far.
	added map[probeTexts]bool
	// valueProbeFor maps the number of a document probe to that of the value probe made from it.
	valueProbeFor map[int]int
}

// probeTexts are the Base and the Input of a probe.
type probeTexts struct{ base, input string }

// filledDocument returns the Base for the value probes that want every field filled. It
// prefers a document that has every field, then the trimmed first example, if the baseline
// accepts them. Failing that, it returns the first example, or "" if that is too long.
func (g *generator) filledDocument(examples []rawjson.Value) string {
	builder := valueBuilder{g: g, valuesLeft: maxValuesInDocument}
	everyField := builder.build(rootType, "", examples, nil)
	for _, document := range []string{everyField, trim(examples[0])} {
		if len(document) <= maxDocumentBytes && g.Accepts(document) {
			return document
		}
	}
	if len(examples[0].Raw) > maxExampleBytes {
		return ""
	}
	return string(examples[0].Raw)
}

// smallDocument returns a short document that the baseline accepts, as close to the
// example as possible. Failing that, it returns the example, or null if that is too long.
func (g *generator) smallDocument(example rawjson.Value) string {
	for _, document := range []string{trim(example), emptied(string(example.Raw))} {
		if len(document) <= maxExampleBytes && g.Accepts(document) {
			return document
		}
	}
	if len(example.Raw) > maxDocumentBytes {
		return "null"
	}
	return string(example.Raw)
}

// madeUpExamples returns one document for a target without samples. It has a value for
// every field if the baseline accepts that, and is null if the baseline accepts no guess.
func (g *generator) madeUpExamples() []rawjson.Value {
	// Most custom unmarshalers read the type's own fields.
	root := g.Shape[rootType]
	root.Custom = false
	builder := valueBuilder{g: g, valuesLeft: maxValuesInDocument}
	document := builder.buildAs(root, rootType, "", nil, nil)
	if document == "null" || !g.Accepts(document) {
		document = g.guessValue(place{isRoot: true})
	}
	return []rawjson.Value{asValue(document)}
}
