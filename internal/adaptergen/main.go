// Adaptergen writes the generated files of the adapters, from the options and helpers in package catalog.
// Its argument is the folder of the kit.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

//go:generate go run . ../kit

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: adaptergen KIT")
		os.Exit(2)
	}
	if err := writeAdapters(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "adaptergen:", err)
		os.Exit(1)
	}
}

func writeAdapters(kit string) error {
	for _, c := range catalog.WithAdapterFiles() {
		files, err := c.AdapterFiles(nil)
		if err != nil {
			return err
		}
		for name, source := range files {
			if err := os.WriteFile(filepath.Join(kit, name), []byte(source), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
