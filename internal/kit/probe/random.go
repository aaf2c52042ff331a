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

// addRandom adds random scalars, and then combinations of the probes so far.
func (g *generator) addRandom(random *rand.Rand) {
	const scalars, combinations = 200, 60
	systematic := slices.Clone(g.probes)
	for i := 0; i < scalars && len(g.scalars) > 0; i++ {
		s := g.scalars[random.IntN(len(g.scalars))]
		if code, text := randomConstant(random, s.typ); code != "" {
			g.add(s.alone(code, Literal{Constant, text}))
		}
	}
	for range combinations {
		p := Probe{Family: family.SeveralUnusualValues.Plain(), Filled: true, Random: true, Background: g.filled}
		for range 2 + random.IntN(4) {
			p.Edits = append(p.Edits, systematic[random.IntN(len(systematic))].Edits...)
		}
		g.add(p)
	}
}

func randomConstant(random *rand.Rand, t reflect.Type) (code family.Code, text string) {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return family.LongInteger, strconv.FormatInt(int64(random.Uint64())>>(64-1-random.IntN(t.Bits())), 10)
	case zero.CanUint():
		return family.LongInteger, strconv.FormatUint(random.Uint64()>>(64-1-random.IntN(t.Bits())), 10)
	case zero.CanFloat():
		return family.LongFloat, fmt.Sprintf("%d.%de%d", 1+random.IntN(9), random.Uint64N(1e16), random.IntN(20)-5)
	case t.Kind() == reflect.String && t.Name() != "Number":
		pieces := []string{"a", "word ", "0123456789", `"`, `\`, "\n", "é", "日", "😀"}
		var b strings.Builder
		for range 1 + random.IntN(40) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return family.MixedCharacters, strconv.Quote(b.String())
	}
	return "", ""
}
