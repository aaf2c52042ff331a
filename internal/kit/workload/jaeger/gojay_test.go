//go:build marshalbench_gojay

package jaeger

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/gojay"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestGojayAgreesWithEncodingJSON(t *testing.T) {
	c := gojay.Library().Configs[""]
	for _, document := range validSpans() {
		suitetest.Decodes[Span](t, c, document)
		suitetest.Encodes[Span](t, c, document)
	}
	for _, document := range invalidSpans() {
		suitetest.Refuses[Span](t, c, document)
	}
}
