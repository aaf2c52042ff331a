//go:build marshalbench_fastjson

package jaeger

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/fastjson"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestFastjsonAgreesWithEncodingJSON(t *testing.T) {
	c := fastjson.Library().Configs[""]
	for _, document := range validSpans() {
		suitetest.Decodes[Span](t, c, document)
	}
	for _, document := range invalidSpans() {
		suitetest.Refuses[Span](t, c, document)
	}
}
