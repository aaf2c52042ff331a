package probe

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

const (
	randomScalarCount      = 200
	randomCombinationCount = 60
	// auditCombinationCount is lower, since an audit has many types.
	auditCombinationCount = 4
)

// addRandom adds probes with random numbers and strings, and then probes that combine
// the edits of two to five of the systematic probes.
func (g *generator) addRandom(random *rand.Rand) {
	// Which shared probes are here depends on the other types of the module. Cycles and
	// implementations are left out too, so that a seed goes on giving the probes that users have reviewed.
	systematic := slices.DeleteFunc(slices.Clone(g.probes), func(p Probe) bool {
		return p.Shared.Class != "" || p.Family.Code == family.Cycle || p.PassesInterface()
	})
	for i := 0; i < randomScalarCount && len(g.leaves) > 0; i++ {
		chosen := g.leaves[random.IntN(len(g.leaves))]
		if code, text := randomConstant(random, chosen.typ); code != "" {
			g.add(chosen.probeAmongZeros(code, Literal{Constant, text}))
		}
	}
	combinations := randomCombinationCount
	if g.audit != nil {
		combinations = auditCombinationCount
	}
	for range combinations {
		p := Probe{Family: family.SeveralUnusualValues.Plain(), Filled: true, Random: true, Background: filledProbe}
		for range 2 + random.IntN(4) {
			chosen := systematic[random.IntN(len(systematic))]
			p.Edits = append(p.Edits, chosen.Edits...)
		}
		g.add(p)
	}
}

// randomConstant returns a random Go constant of type t, with its family. The code is
// empty if t is neither a number nor a string.
func randomConstant(random *rand.Rand, t reflect.Type) (code family.Code, text string) {
	zero := reflect.Zero(t)
	switch {
	case zero.CanInt():
		// The shift makes short and long integers equally likely.
		n := int64(random.Uint64())
		n >>= 63 - random.IntN(t.Bits())
		return family.LongInteger, strconv.FormatInt(n, 10)
	case zero.CanUint():
		n := random.Uint64()
		n >>= 63 - random.IntN(t.Bits())
		return family.LongInteger, strconv.FormatUint(n, 10)
	case zero.CanFloat():
		whole := 1 + random.IntN(9)
		fraction := random.Uint64N(1e16)
		exponent := random.IntN(20) - 5
		return family.LongFloat, fmt.Sprintf("%d.%de%d", whole, fraction, exponent)
	case t.Kind() == reflect.String && t.Name() != "Number": // a json.Number cannot hold text
		pieces := []string{"a", "word ", "0123456789", `"`, `\`, "\n", "é", "日", "😀"}
		var b strings.Builder
		for range 1 + random.IntN(40) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return family.MixedCharacters, strconv.Quote(b.String())
	}
	return "", ""
}
