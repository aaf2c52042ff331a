//go:build !goexperiment.jsonv2

package std

const engine = ""
