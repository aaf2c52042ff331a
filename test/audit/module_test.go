package audit

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	generatedModulePath = "example.com/generated"
	generatedPackages   = 8
)

// A generatedStruct is one type in a generated module.
type generatedStruct struct {
	pkg, name     string
	fields        []generatedField
	hasMarshalers bool
}

// A generatedField holds either a plain value or another struct.
type generatedField struct {
	fieldType
	name, key string
	// refersTo is the other struct. Its name and its JSON replace the %s in the fieldType.
	refersTo *generatedStruct
}

// A fieldType is a Go type, with the options of its tag and a value in JSON.
type fieldType struct{ goType, options, value string }

// plainTypes returns the types of fields that hold no other struct. Common ones appear several times.
func plainTypes() []fieldType {
	return []fieldType{
		{"string", "", `"alpha"`},
		{"string", "", `"https://example.com/search?q=tea&page=2"`},
		{"string", ",omitempty", `"Zürich"`},
		{"*string", ",omitempty", `"beta"`},
		{"*string", ",omitempty", `"two\nlines"`},
		{"int", "", "42"},
		{"int", ",omitempty", "7"},
		{"*int64", ",omitempty", "1234567890123"},
		{"int64", ",string", `"9007199254740993"`},
		{"uint32", "", "65536"},
		{"float64", "", "19.99"},
		{"float32", ",omitempty", "0.25"},
		{"bool", "", "true"},
		{"*bool", ",omitempty", "false"},
		{"time.Time", "", `"2026-03-05T10:20:30Z"`},
		{"time.Time", ",omitzero", `"2026-03-05T10:20:30.5+01:00"`},
		{"[]string", "", `["red","green"]`},
		{"[]int", ",omitempty", "[1,2,3]"},
		{"[]byte", ",omitempty", `"aGVsbG8="`},
		{"map[string]string", ",omitempty", `{"region":"eu","tier":"gold"}`},
		{"map[string]any", "", `{"count":3,"ok":true}`},
		{"any", ",omitempty", `"gamma"`},
		{"json.RawMessage", ",omitempty", `{"raw":[1]}`},
	}
}

// referenceTypes returns the types of fields that hold another struct.
func referenceTypes() []fieldType {
	return []fieldType{
		{"*%s", ",omitempty", "%s"},
		{"*%s", "", "%s"},
		{"[]%s", "", "[%s]"},
		{"[]*%s", ",omitempty", "[%s]"},
		{"map[string]%s", ",omitempty", `{"first":%s}`},
	}
}

// generateStructs returns structs with 7 fields on average, which are the same on every call.
// A fifth of the fields hold another struct.
func generateStructs(count int) []*generatedStruct {
	random := rand.New(rand.NewPCG(1, 1))
	structs := make([]*generatedStruct, count)
	for i := range structs {
		structs[i] = &generatedStruct{
			pkg:           fmt.Sprint("model", i*generatedPackages/count),
			name:          fmt.Sprint("Type", i),
			hasMarshalers: i%30 == 20,
		}
	}

	fieldCounts := []int{7, 3, 11, 5, 9, 2, 12, 4, 10, 7}
	words := strings.Fields("id name owner state created link items labels size parent summary source")
	for i, s := range structs {
		for _, word := range words[:fieldCounts[i%len(fieldCounts)]] {
			f := generatedField{
				fieldType: pick(random, plainTypes()),
				name:      fmt.Sprint(strings.ToUpper(word[:1]), word[1:], i),
				key:       fmt.Sprint(word, "_", i),
			}
			if i > 0 && random.IntN(5) == 0 {
				f.fieldType = pick(random, referenceTypes())
				f.refersTo = pickReference(random, structs[:i+1])
			}
			s.fields = append(s.fields, f)
		}
	}
	return structs
}

// pickReference chooses the struct that the last of the structs refers to. As in real
// modules, a few types are used everywhere, and some are recursive.
func pickReference(random *rand.Rand, structs []*generatedStruct) *generatedStruct {
	const widelyUsed = 10
	switch random.IntN(10) {
	case 0:
		return structs[len(structs)-1]
	case 1, 2, 3:
		return pick(random, structs[:min(len(structs), widelyUsed)])
	default:
		return pick(random, structs)
	}
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// document returns a value of the struct in JSON, with other structs nested to the given depth.
func (s *generatedStruct) document(depth int) string {
	var members []string
	for _, f := range s.fields {
		value := f.value
		if f.refersTo != nil {
			if depth == 0 {
				continue
			}
			value = fmt.Sprintf(value, f.refersTo.document(depth-1))
		}
		members = append(members, fmt.Sprintf("%q:%s", f.key, value))
	}
	return "{" + strings.Join(members, ",") + "}"
}
