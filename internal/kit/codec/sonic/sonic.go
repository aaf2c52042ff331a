// Package sonic adapts github.com/bytedance/sonic.
package sonic

import (
	"encoding/json"
	"io"
	"os"
	"runtime"

	"github.com/bytedance/sonic"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns sonic's three presets and its options.
func Library() codec.Library {
	// sonic.APIKind says the same, but older versions lack it.
	if _, fallback := sonic.ConfigDefault.NewEncoder(io.Discard).(*json.Encoder); fallback {
		return codec.Library{Unavailable: "this version of sonic does not support this Go version or processor, " +
			"and would only run its fallback, encoding/json"}
	}
	return codec.Library{Engine: engine(runtime.GOARCH, os.Getenv), Options: newOptions(codec.Codec{}), Configs: map[string]codec.Codec{
		"":        preset(sonic.ConfigDefault),
		"std":     preset(sonic.ConfigStd),
		"fastest": preset(sonic.ConfigFastest),
	}}
}

func preset(api sonic.API) codec.Codec {
	return codec.Codec{
		Marshal:    api.Marshal,
		Unmarshal:  api.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return api.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return api.NewDecoder(r) },

		MarshalIndent: api.MarshalIndent,
		Valid:         api.Valid,
	}
}

// engine follows the rules by which sonic picks its JIT, which it does not expose.
func engine(arch string, getenv func(string) string) string {
	decoder := arch == "amd64" && getenv("SONIC_USE_OPTDEC") != "1"
	encoder := arch == "amd64" && getenv("SONIC_ENCODER_USE_VM") == ""
	switch {
	case decoder && encoder:
		return "JIT"
	case decoder:
		return "JIT decoder, no JIT in the encoder"
	case encoder:
		return "JIT encoder, no JIT in the decoder"
	}
	return "no JIT"
}
