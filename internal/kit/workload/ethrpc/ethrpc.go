// Package ethrpc is the workloads of custom marshalers: Ethereum JSON-RPC
// results, in which nearly every value is a scalar that encodes itself as hex.
//
// MarshalJSON has to return a new slice, which the library then checks and
// copies. Four libraries offer a hook that writes into their buffer instead.
// The two workloads have the same types and documents, and differ only in
// whether a library's hook is compiled in, so comparing them prices the hook.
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
	hooked := plain
	hooked.Name = "ethrpc/append"
	hooked.Summary = "the same results, with hooks that write into the encoder's buffer"
	hooked.Tailored = []string{"jettison", "jsoniter", "jsonv2", "easyjson"}
	return []workload.Spec{plain, hooked}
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
