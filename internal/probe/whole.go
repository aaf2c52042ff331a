package probe

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// whole adds the probes that change a document as a text.
func (g *generator) whole(document string, random *rand.Rand) {
	at := g.open(site{root: true}, frame{}, document)
	for _, rest := range []string{"x", " " + document, ",", "}", "]", "\nnull", "\x00"} {
		at.try(family.TrailingText.Plain(), document+rest)
	}
	at.try(family.ByteOrderMark.Plain(), "\ufeff"+document)
	at.try(family.EmptyDocument.Plain(), "", " \n")
	const cuts, changes = 40, 150
	for end := len(document) - 1; end > 0; end -= 1 + len(document)/cuts {
		at.try(family.TruncatedDocument.Plain(), document[:end])
	}
	at.add(Probe{Family: family.SameDocument.As(family.IntoFilled), Base: []byte(document), Input: []byte(document)})

	for range changes {
		const alphabet = `{}[]",:\ 0-.eEntx` + "\n"
		i, c := random.IntN(len(document)), string(alphabet[random.IntN(len(alphabet))])
		changed := [...]string{document[:i] + document[i+1:], document[:i] + c + document[i:], document[:i] + c + document[i+1:]}[random.IntN(3)]
		at.add(Probe{Family: family.OneWrongByte.Plain(), Input: []byte(changed), Random: true})
	}
}

// randomScalars adds random numbers and strings, in the places that have all probes.
func (g *generator) randomScalars(random *rand.Rand) {
	const count = 200
	digits := func(n int) string {
		b := []byte{byte('1' + random.IntN(9))}
		for len(b) < n {
			b = append(b, byte('0'+random.IntN(10)))
		}
		return string(b)
	}
	for i := 0; i < count && len(g.scalars) > 0; i++ {
		at := g.scalars[random.IntN(len(g.scalars))]
		switch t := g.typeOf(at.typ); t.Scalar {
		case shape.Int, shape.Uint:
			// Whether it is in range is not known here, so it names no cause.
			at.add(Probe{Family: family.LongInteger.Plain(), Input: at.document(digits(1 + random.IntN(t.Bits/3+2))), Random: true})
		case shape.Float, shape.Any:
			at.try(family.LongNumber.Plain(), fmt.Sprintf("%s.%se%d", digits(1+random.IntN(5)), digits(1+random.IntN(20)), random.IntN(50)-25))
		case shape.String:
			pieces := []string{"a", "word ", "0123456789", `\"`, `\\`, `\n`, `\/`, "é", `\u65e5`, "😀", `\ud83d\ude00`}
			var b strings.Builder
			for range 1 + random.IntN(40) {
				b.WriteString(pieces[random.IntN(len(pieces))])
			}
			at.try(family.Escapes.Plain(), `"`+b.String()+`"`)
		default:
		}
	}
}
