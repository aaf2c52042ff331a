package probe

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

const (
	truncationCount   = 40
	wrongByteCount    = 150
	randomScalarCount = 200
)

// addWholeDocumentProbes adds the probes that change a document as a text, without regard to its type.
func (g *generator) addWholeDocumentProbes(document string, random *rand.Rand) {
	m := g.newMutator(place{isRoot: true}, template{}, document)
	root := g.Shape[rootType]
	m.sharing = g.newSharing("whole document " + sharedClass(m.place, root, g.classOf(m.place, root)))
	g.plan.streamMaterial = streamMaterial{
		document: document, wrongKinds: g.wrongKindsAmong(g.plan.Documents),
		class: fmt.Sprint(root.Kind, root.Scalar, root.Custom),
	}
	g.addGrowingStream(document)
	for _, trailing := range []string{"x", " " + document, ",", "}", "]", "\nnull", "\x00"} {
		m.addValues(family.TrailingText.Plain(), document+trailing)
	}
	m.addValues(family.ByteOrderMark.Plain(), "\ufeff"+document)
	m.addValues(family.EmptyDocument.Plain(), "", " \n")
	stride := 1 + len(document)/truncationCount
	for end := len(document) - 1; end > 0; end -= stride {
		m.addValues(family.TruncatedDocument.Plain(), document[:end])
	}
	m.addIntoFilled(family.SameDocument, []byte(document), []byte(document))
	for range wrongByteCount {
		changed := changeOneByte(document, random)
		m.add(Probe{Family: family.OneWrongByte.Plain(), Input: []byte(changed), Random: true})
	}
}

// changeOneByte deletes, inserts or replaces a byte at a random offset.
func changeOneByte(document string, random *rand.Rand) string {
	const alphabet = `{}[]",:\ 0-.eEntx` + "\n"
	i := random.IntN(len(document))
	newByte := string(alphabet[random.IntN(len(alphabet))])
	switch random.IntN(3) {
	case 0:
		return document[:i] + document[i+1:]
	case 1:
		return document[:i] + newByte + document[i:]
	default:
		return document[:i] + newByte + document[i+1:]
	}
}

// addRandomScalars adds random numbers and strings at the places that got the full set of probes.
func (g *generator) addRandomScalars(random *rand.Rand) {
	if len(g.scalars) == 0 || g.Needs != nil {
		return
	}
	for range randomScalarCount {
		g.scalars[random.IntN(len(g.scalars))].addRandomScalar(random)
	}
}

// addRandomScalar adds one random value, if the place holds a number or a string.
func (m mutator) addRandomScalar(random *rand.Rand) {
	t := m.g.typeOf(m.typ)
	switch t.Scalar {
	case shape.Int, shape.Uint:
		// The integer may be in range or not, so its family does not explain a difference.
		integer := randomDigits(random, t.Bits/3+2)
		m.add(Probe{Family: family.LongInteger.Plain(), Input: m.document(integer), Random: true})
	case shape.Float, shape.Any:
		whole := randomDigits(random, 5)
		fraction := randomDigits(random, 20)
		exponent := random.IntN(50) - 25
		m.addValues(family.LongNumber.Plain(), fmt.Sprintf("%s.%se%d", whole, fraction, exponent))
	case shape.String:
		m.addValues(family.Escapes.Plain(), randomString(random))
	default:
	}
}

// randomDigits returns from 1 to maxLength digits, of which the first is not 0.
func randomDigits(random *rand.Rand, maxLength int) string {
	length := 1 + random.IntN(maxLength)
	digits := []byte{byte('1' + random.IntN(9))}
	for len(digits) < length {
		digits = append(digits, byte('0'+random.IntN(10)))
	}
	return string(digits)
}

// randomString returns a JSON string that mixes plain text, escapes and characters beyond ASCII.
func randomString(random *rand.Rand) string {
	pieces := []string{"a", "word ", "0123456789", `\"`, `\\`, `\n`, `\/`, "é", `\u65e5`, "😀", `\ud83d\ude00`}
	var b strings.Builder
	for range 1 + random.IntN(40) {
		b.WriteString(pieces[random.IntN(len(pieces))])
	}
	return `"` + b.String() + `"`
}
