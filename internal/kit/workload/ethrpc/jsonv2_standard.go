//go:build marshalbench_jsonv2 && go1.27 && goexperiment.jsonv2

package ethrpc

import "encoding/json/jsontext"

// textEncoder comes from the standard library, as in the adapter.
type textEncoder = jsontext.Encoder
