package message

import (
	"encoding/json"
	"iter"
	"math/rand/v2"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	return []workload.Spec{
		spec("small", "Small", "a message of two short strings", generator.small),
		spec("medium", "Medium", "a message of six fields, with escapes", generator.medium),
		spec("large", "Large", "a message of ten fields, one a long string", generator.large),
	}
}

// spec returns a workload of one message, which generate makes.
func spec[T any](variant, target, summary string, generate func(generator) T) workload.Spec {
	return workload.Spec{
		Name:    "message/" + variant,
		Summary: summary,
		Type:    target,
		Documents: func(seed uint64, _ workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				g := generator{rand.New(rand.NewPCG(seed, 0))}
				document, err := json.Marshal(generate(g))
				if err != nil {
					panic(err) // the generator makes only values that JSON can hold
				}
				yield(document)
			}
		},
		Tailored: []string{"gojay"},
		Libs:     []string{"gojay", "protobuf", "vtprotobuf"},
	}
}

// A generator makes a random message. The lengths of its strings are fixed, so that
// the seed does not change the amount of work.
type generator struct{ *rand.Rand }

func (g generator) small() Small {
	return Small{Action: "subscribe", Key: g.letters(15)}
}

func (g generator) medium() Medium {
	return Medium{
		Name:   g.letters(6),
		Age:    18 + g.Int64N(70),
		Height: float32(1500+g.IntN(500)) / 10,
		Weight: float64(5000+g.IntN(5000)) / 100,
		Alive:  true,
		Desc:   g.prose(44) + "\n\"" + g.prose(48) + "\"\n\t" + g.prose(45),
	}
}

func (g generator) large() Large {
	m := g.medium()
	return Large{
		Name:     m.Name,
		Age:      m.Age,
		Height:   m.Height,
		Weight:   m.Weight,
		Alive:    m.Alive,
		Desc:     g.prose(34),
		Nickname: g.letters(12),
		Num:      1e9 + g.Int64N(9e9),
		Flt:      float32(100000+g.IntN(900000)) / 1000,
		Data:     g.prose(493),
	}
}

// prose returns size bytes of made-up words.
func (g generator) prose(size int) string {
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(g.letters(2 + g.IntN(8)))
		b.WriteByte(' ')
	}
	return b.String()[:size]
}

func (g generator) letters(size int) string {
	b := make([]byte, size)
	for i := range b {
		b[i] = 'a' + byte(g.IntN(26))
	}
	return string(b)
}
