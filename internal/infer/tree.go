package infer

import (
	"math/bits"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// These limits keep the type small enough to compile and to probe.
const (
	// An object becomes a map if it would take its struct past maxStructFields, or
	// all structs together past maxTotalFields.
	maxStructFields = 500
	maxTotalFields  = 5000
	// Objects and arrays at maxDepth become any or json.RawMessage.
	maxDepth = 40
)

// A node summarizes all the values that were seen at one place in the documents.
type node struct {
	// count is the number of values, and objectCount the number of objects among them.
	count, objectCount int
	kinds              kindSet
	hasNull            bool
	// hasEmpty is set if there was a value that omitempty would leave out.
	hasEmpty bool
	// numbers says which number types are ruled out.
	numbers numberTypes
	// tooDeep is set if there was an object or array at maxDepth. Everything inside
	// it is summarized in this same node.
	tooDeep bool

	// elements summarizes the elements of the arrays.
	elements *node

	// Objects start out as a struct, with a node for each key in fields, and the
	// keys in order of appearance. If they turn out to be a map, those nodes are
	// merged into mapValues.
	keys      []string
	fields    map[string]*node
	mapValues *node
}

// A kindSet is a set of the kinds of JSON value, other than null.
type kindSet uint8

const (
	boolKind kindSet = 1 << iota
	numberKind
	stringKind
	arrayKind
	objectKind
)

// isMixed reports whether the set has more than one kind.
func (s kindSet) isMixed() bool { return bits.OnesCount8(uint8(s)) > 1 }

// A treeBuilder adds values to a tree of nodes.
type treeBuilder struct {
	// totalFields counts the fields of all structs in the tree.
	totalFields int
}

// add adds a value to its node. depth is the number of objects and arrays around the value.
func (b *treeBuilder) add(n *node, v rawjson.Value, depth int) {
	n.count++
	b.addContent(n, v, depth)
}

func (b *treeBuilder) addContent(n *node, v rawjson.Value, depth int) {
	kind := v.Kind()
	if kind == rawjson.Null {
		n.hasNull = true
		return
	}
	n.hasEmpty = n.hasEmpty || v.IsEmpty()
	switch {
	case kind == rawjson.Bool:
		n.kinds |= boolKind
	case kind == rawjson.String:
		n.kinds |= stringKind
	case kind == rawjson.Number:
		n.kinds |= numberKind
		n.numbers |= typesRuledOutBy(v)
	case depth >= maxDepth:
		// The numbers inside still decide between any and json.RawMessage.
		n.tooDeep = true
		for item := range v.Items() {
			b.addContent(n, item, depth)
		}
	case kind == rawjson.Array:
		n.kinds |= arrayKind
		if n.elements == nil {
			n.elements = new(node)
		}
		for element := range v.Items() {
			b.add(n.elements, element, depth+1)
		}
	default:
		n.kinds |= objectKind
		n.objectCount++
		for key, value := range v.Members() {
			b.add(b.nodeForKey(n, key.Text()), value, depth+1)
		}
	}
}

// nodeForKey returns the node for the values of a key in the objects of n. A new key
// becomes a field if it can, and otherwise turns n into a map.
func (b *treeBuilder) nodeForKey(n *node, key string) *node {
	if n.mapValues != nil {
		return n.mapValues
	}
	if field := n.fields[key]; field != nil {
		return field
	}
	if len(n.keys) == maxStructFields || b.totalFields >= maxTotalFields || !fitsInTag(key) {
		b.totalFields -= len(n.keys)
		n.becomeMap()
		return n.mapValues
	}
	b.totalFields++
	field := new(node)
	n.addField(key, field)
	return field
}

func (n *node) addField(key string, field *node) {
	if n.fields == nil {
		n.fields = map[string]*node{}
	}
	n.keys = append(n.keys, key)
	n.fields[key] = field
}

// becomeMap merges all the fields into n.mapValues.
func (n *node) becomeMap() {
	if n.mapValues == nil {
		n.mapValues = new(node)
	}
	for _, key := range n.keys {
		n.mapValues.merge(n.fields[key])
	}
	n.keys = nil
	n.fields = nil
}

// merge adds the summary other to n. It takes over the children of other, which
// must not be used afterwards.
func (n *node) merge(other *node) {
	n.count += other.count
	n.objectCount += other.objectCount
	n.kinds |= other.kinds
	n.numbers |= other.numbers
	n.hasNull = n.hasNull || other.hasNull
	n.hasEmpty = n.hasEmpty || other.hasEmpty
	n.tooDeep = n.tooDeep || other.tooDeep

	if n.elements == nil {
		n.elements = other.elements
	} else if other.elements != nil {
		n.elements.merge(other.elements)
	}

	for _, key := range other.keys {
		if field := n.fields[key]; field != nil {
			field.merge(other.fields[key])
		} else {
			n.addField(key, other.fields[key])
		}
	}
	if n.mapValues != nil || other.mapValues != nil || len(n.keys) > maxStructFields {
		n.becomeMap()
	}
	if other.mapValues != nil {
		n.mapValues.merge(other.mapValues)
	}
}

// fitsInAny reports whether decoding into any would keep all the values of n, which
// may be nil. It would not if one of them has a number that float64 changes.
func (n *node) fitsInAny() bool {
	if n == nil {
		return true
	}
	for _, field := range n.fields {
		if !field.fitsInAny() {
			return false
		}
	}
	return n.numbers&float64Type == 0 && n.elements.fitsInAny() && n.mapValues.fitsInAny()
}
