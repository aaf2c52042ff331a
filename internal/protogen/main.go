// Protogen writes the Go code for the workloads' protobuf schemas. It compiles
// them in process and calls both plugins as libraries, so it needs no protoc
// and generates with the versions that go.mod pins.
//
// Usage:
//
//	protogen WORKLOADS_DIR
package main

//go:generate go run . ../kit/workload

import (
	"context"
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: protogen WORKLOADS_DIR")
		os.Exit(2)
	}
	if err := write(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "protogen:", err)
		os.Exit(1)
	}
}

func write(ctx context.Context, dir string) error {
	files, err := generate(ctx, dir)
	if err != nil {
		return err
	}
	for path, source := range files {
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			return err
		}
	}
	return nil
}
