//go:build marshalbench_jsonv2 && (!go1.27 || !goexperiment.jsonv2)

package ethrpc

import "github.com/go-json-experiment/json/jsontext"

type textEncoder = jsontext.Encoder
