// Package ethrpc has the workloads that measure custom marshalers. The documents are
// Ethereum JSON-RPC results, in which nearly every value is a scalar that encodes
// itself as a hex string, such as "0x1a2".
//
// A MarshalJSON method has to return a new slice, which the library then checks and
// copies. Four libraries offer a hook, a method or callback that writes straight into
// their buffer. The two workloads have the same types and documents. They differ only
// in whether the hooks are compiled in, so comparing them shows what a hook saves.
package ethrpc

import (
	"encoding/json"
	"fmt"
	"iter"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	plain := workload.Spec{
		Name:        "ethrpc/marshaler",
		Summary:     "50 Ethereum JSON-RPC results, whose hex scalars have MarshalJSON",
		Type:        "Batch",
		Documents:   documents,
		EveryConfig: true,
		Ops:         []wire.Op{wire.Decode, wire.Encode, wire.StreamEncode},
	}
	withHooks := plain
	withHooks.Name = "ethrpc/append"
	withHooks.Summary = "the same results, with hooks that write into the encoder's buffer"
	withHooks.Tailored = []string{"jettison", "jsoniter", "jsonv2", "easyjson"}
	return []workload.Spec{plain, withHooks}
}

func documents(seed uint64, _ workload.Params) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		data, err := json.Marshal(newGenerator(seed).batch())
		if err != nil {
			panic(fmt.Errorf("ethrpc: encoding a generated batch: %w", err))
		}
		yield(data)
	}
}
