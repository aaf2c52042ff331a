//go:build goexperiment.jsonv2

package std

const engine = "v2 engine"
