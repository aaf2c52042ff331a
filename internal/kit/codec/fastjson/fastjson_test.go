package fastjson

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestTreeIsEncodingJSONs(t *testing.T) {
	c := Library().Configs[""]
	for _, document := range []string{
		`null`, `true`, `""`, `[]`, `{}`, `-0`, `9007199254740993`, `123456789012345678901234567890123`,
		`{"a":[1,"\"\u00e9\ud83d\ude95",false,null,{"":[[]]}],"\n":{},"b":1,"b":2}`,
	} {
		suitetest.Decodes[any](t, c, []byte(document))
	}
	for _, document := range []string{``, `[1,]`, `{} x`, `[1e999]`, `{"a":1-2}`, strings.Repeat("9", 400)} {
		suitetest.Refuses[any](t, c, document)
	}
}

func TestFloatsAreExact(t *testing.T) {
	c := Library().Configs[""]
	random := rand.New(rand.NewPCG(1, 0))
	for range 20000 {
		f := random.NormFloat64() * float64(uint64(1)<<random.IntN(64))
		digits := random.IntN(20)
		document := fmt.Appendf(nil, "[%.*f,%.*e]", digits, f, digits, f)
		suitetest.Decodes[any](t, c, document)
	}
}

func TestTargetWithoutDecoderIsAnError(t *testing.T) {
	if err := Library().Configs[""].Unmarshal([]byte(`{}`), new(struct{})); err == nil {
		t.Error("no error")
	}
}
