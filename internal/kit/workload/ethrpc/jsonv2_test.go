//go:build marshalbench_jsonv2

package ethrpc

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/jsonv2"
)

// This goes through the adapter, to check that it and the hook import the same jsontext package.
func TestJSONv2Hook(t *testing.T) {
	for name, config := range jsonv2.Library().Configs {
		t.Run("jsonv2/"+name, func(t *testing.T) { testHook(t, config.Marshal) })
	}
}
