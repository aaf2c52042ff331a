//go:build marshalbench_jsonv2

package ethrpc

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/jsonv2"
)

// Going through the adapter shows that it and the hook chose the same jsontext.
func TestJSONv2Hook(t *testing.T) {
	for name, config := range jsonv2.Library().Configs {
		t.Run("jsonv2/"+name, func(t *testing.T) { testHook(t, config.Marshal) })
	}
}
