//go:build marshalbench_gojay

package message

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/gojay"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestGojayAgreesWithEncodingJSON(t *testing.T) {
	t.Run("small", testGojay[Small])
	t.Run("medium", testGojay[Medium])
	t.Run("large", testGojay[Large])
}

func testGojay[T any](t *testing.T) {
	c := gojay.Library().Configs[""]
	for _, document := range validMessages() {
		suitetest.Decodes[T](t, c, document)
		suitetest.Encodes[T](t, c, document)
	}
}

func TestGojayRefusesBadFloats(t *testing.T) {
	for _, document := range []string{`{"height":1e39}`, `{"weight":1e999}`, `{"weight":"1"}`, `{"weight":}`} {
		suitetest.Refuses[Medium](t, gojay.Library().Configs[""], document)
	}
}
