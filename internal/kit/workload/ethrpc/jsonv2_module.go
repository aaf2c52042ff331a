//go:build marshalbench_jsonv2 && (!go1.27 || !goexperiment.jsonv2)

package ethrpc

import "github.com/go-json-experiment/json/jsontext"

// textEncoder comes from the module that json/v2 is developed in, as in the adapter.
type textEncoder = jsontext.Encoder
