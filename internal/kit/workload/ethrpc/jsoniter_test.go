//go:build marshalbench_jsoniter

package ethrpc

import (
	"bytes"
	"testing"

	jsoniter "github.com/json-iterator/go"
)

func TestJsoniterHook(t *testing.T) {
	for name, api := range map[string]jsoniter.API{
		"default": jsoniter.ConfigDefault,
		"compat":  jsoniter.ConfigCompatibleWithStandardLibrary,
		"fastest": jsoniter.ConfigFastest,
		"options": jsoniter.Config{SortMapKeys: true}.Froze(),
	} {
		t.Run(name, func(t *testing.T) { testHook(t, api.Marshal) })
		t.Run(name+" stream", func(t *testing.T) {
			var out bytes.Buffer
			enc := api.NewEncoder(&out)
			testHook(t, func(v any) ([]byte, error) {
				out.Reset()
				err := enc.Encode(v)
				return bytes.TrimSpace(out.Bytes()), err
			})
		})
	}
}
