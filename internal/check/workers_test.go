package check

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/std"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/worker"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// TestMain makes the test binary a worker too, whose configuration is "TYPE CODEC".
// That allows many types without a build for each. TYPE may be several, with commas between them.
func TestMain(m *testing.M) {
	if config := os.Getenv(wire.EnvConfig); config != "" {
		ids, name, _ := strings.Cut(config, " ")
		var targets []worker.Target
		for id := range strings.SplitSeq(ids, ",") {
			t := typeNamed(id)
			targets = append(targets, worker.Target{
				ID:      id,
				New:     func() any { return reflect.New(t).Interface() },
				Library: func() codec.Library { return codec.Library{Configs: map[string]codec.Codec{config: codecNamed(name)}} },
			})
		}
		worker.Run(targets...)
	}
	m.Run()
}

// checked runs the samples and the probes with the baseline and the named codecs.
func checked(t *testing.T, target, document string, ops []result.Op, codecs ...string) Report {
	t.Helper()
	return mustRun(t, jobFor(t, target, document, ops, codecs...))
}

func jobFor(t *testing.T, target, document string, ops []result.Op, codecs ...string) Job {
	t.Helper()
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	job := Job{
		Documents: []sample.Document{{Data: []byte(document), Sample: "sample", Line: 1}}, Ops: ops,
		Probe: true, Seed: 1, Probing: func(int) {}, Done: func(int) {},
	}
	withCodec := func(name string) Candidate {
		limits := process.Limits{Timeout: time.Minute, Memory: 1e9}
		if name == "hangs" {
			limits.Timeout = time.Second
		}
		program := process.Program{Path: executable, Config: target + " " + name, Limits: limits}
		return Candidate{ID: candidate.Parse(name), Class: result.Typed, Program: program}
	}
	job.Baseline = withCodec("std")
	for _, name := range codecs {
		job.Candidates = append(job.Candidates, withCodec(name))
	}
	return job
}

func mustRun(t *testing.T, job Job) Report {
	t.Helper()
	report, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func codecNamed(name string) codec.Codec {
	c := std.Library().Configs[""]
	breakCalls(&c, name)
	breakErrors(&c, name)
	breakMemory(&c, name)
	breakLastPage(&c, name)
	changeBaseline(&c, name)
	// before changes what is decoded, and after what was encoded.
	before := func(change func([]byte) []byte) {
		c.Unmarshal = func(data []byte, v any) error { return json.Unmarshal(change(data), v) }
	}
	after := func(old, with string) {
		c.Marshal = func(v any) ([]byte, error) {
			data, err := json.Marshal(v)
			return bytes.ReplaceAll(data, []byte(old), []byte(with)), err
		}
	}
	switch name {
	case "exits", "hangs":
		before(func(data []byte) []byte {
			if bytes.Contains(data, []byte(`\ud800`)) && name == "exits" {
				os.Exit(3)
			}
			if bytes.Contains(data, []byte("\ufeff{")) && name == "hangs" {
				time.Sleep(time.Hour)
			}
			return bytes.TrimSuffix(data, []byte("x"))
		})
	case "refuses-surrogates":
		before(func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(`\ud800`), []byte(`\q`)) })
	case "lenient":
		before(func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(",]"), []byte("]")) })
	case "empties":
		after(":null", ":[]")
	case "two-faults":
		after(`\u0026`, "&")
		escaping := c.Marshal
		c.Marshal = func(v any) ([]byte, error) {
			data, err := escaping(v)
			return bytes.ReplaceAll(data, []byte(`\n`), []byte(" ")), err
		}
	}
	return c
}

func typeNamed(name string) reflect.Type {
	switch name {
	case "record":
		return reflect.TypeFor[struct {
			Name string `json:"name"`
			Tags []int  `json:"tags"`
		}]()
	case "pages":
		return reflect.TypeFor[[]page]()
	case "stamped":
		return reflect.TypeFor[struct{ Stamp unstable }]()
	case "counts":
		return reflect.TypeFor[map[string]int]()
	case "series":
		return reflect.TypeFor[series]()
	case "graded":
		return reflect.TypeFor[graded]()
	case "picky":
		return reflect.TypeFor[struct {
			Level picky
			Name  string
		}]()
	case "customer":
		return reflect.TypeFor[customer]()
	case "supplier":
		return reflect.TypeFor[supplier]()
	case "order":
		return reflect.TypeFor[order]()
	case "delivery":
		return reflect.TypeFor[delivery]()
	case "money":
		return reflect.TypeFor[money]()
	case "hidden":
		return reflect.TypeFor[sealed]()
	case "partial":
		return reflect.TypeFor[struct {
			N       int
			Reader  io.Reader
			Touchy  touchy
			Related *tree
		}]()
	case "wide":
		fields := make([]reflect.StructField, 200)
		for i := range fields {
			fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[[]int]()}
		}
		return reflect.StructOf(fields)
	}
	seed, _ := strconv.ParseUint(name, 10, 64)
	return randomStruct(rand.New(rand.NewPCG(seed, 0)), 0)
}

func randomStruct(random *rand.Rand, depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+random.IntN(5))
	for i := range fields {
		options := []string{"", "", ",omitempty", ",omitzero", ",string", ",omitempty,string"}[random.IntN(6)]
		key := []string{"", "k", "K", "a/b", "é", "-"}[random.IntN(6)]
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: randomType(random, depth+1), Tag: reflect.StructTag(`json:"` + key + options + `"`)}
	}
	return reflect.StructOf(fields)
}

func randomType(random *rand.Rand, depth int) reflect.Type {
	leaves := []any{
		false, int8(0), uint32(0), int64(0), float32(0), 0.0, "", []byte{}, [2]byte{}, time.Time{}, time.Second, json.Number(""), json.RawMessage{},
		big.Int{}, netip.Addr{}, sealed{}, touchy(0), unstable{}, tree{}, embedding{}, map[string]any{},
	}
	keys := []any{"", 0, uint8(0), netip.Addr{}}
	switch choice := random.IntN(10); {
	case depth > 3 || choice < 5:
		return reflect.TypeOf(leaves[random.IntN(len(leaves))])
	case choice == 5:
		return reflect.PointerTo(randomType(random, depth+1))
	case choice == 6:
		return reflect.SliceOf(randomType(random, depth+1))
	case choice == 7:
		return reflect.ArrayOf(random.IntN(3), randomType(random, depth+1))
	case choice == 8:
		return reflect.MapOf(reflect.TypeOf(keys[random.IntN(len(keys))]), randomType(random, depth+1))
	}
	return randomStruct(random, depth)
}

// A sealed hides its field behind marshalers.
type sealed struct{ text string }

func (s sealed) MarshalJSON() ([]byte, error) { return json.Marshal(map[string]string{"text": s.text}) }

func (s *sealed) UnmarshalJSON(data []byte) error {
	var open struct{ Text string }
	err := json.Unmarshal(data, &open)
	s.text = open.Text
	return err
}

// A touchy panics on what it does not expect.
type touchy int

func (t touchy) MarshalText() ([]byte, error) { return []byte([]string{"no", "yes"}[t]), nil }

// A picky cannot be encoded while it is zero.
type picky int

func (p picky) MarshalJSON() ([]byte, error) {
	if p == 0 {
		return nil, errors.New("no level")
	}
	return json.Marshal(int(p))
}

// An unstable gives other results on every call.
type unstable struct {
	At   int64
	Keys []string
}

func (m *unstable) UnmarshalJSON([]byte) error {
	m.At, m.Keys = time.Now().UnixNano(), slices.Collect(maps.Keys(map[string]bool{"a": true, "b": true}))
	return nil
}

type tree struct {
	Next     *tree
	Children map[string][]tree
}

type (
	embedding struct {
		*Inner
		plain
	}
	Inner struct{ A, Both int }
	plain struct{ B, Both int }
)
