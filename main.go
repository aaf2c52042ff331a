// Marshalbench tells you which serialization library to use for your Go types
// and your data, and what breaks if you switch.
//
// Usage:
//
//	marshalbench audit [PACKAGE...]
//	marshalbench bench [TYPE] SAMPLE...
//	marshalbench check [TYPE] [SAMPLE...]
//	marshalbench suite [WORKLOAD...]
//	marshalbench generate WORKLOAD DIR
//	marshalbench try CANDIDATE [PACKAGE...]
//	marshalbench gate --base REV TYPE SAMPLE...
//	marshalbench report RESULT.json...
//	marshalbench list
//	marshalbench clean
package main

import (
	"context"
	_ "embed"
	"os"
	"os/signal"
	"syscall"

	"github.com/marshalbench/marshalbench/internal/cli"
)

// This module's own requirements are the versions that workers are built with.
var (
	//go:embed go.mod
	goMod []byte
	//go:embed go.sum
	goSum []byte
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	app := cli.App{
		Args:   os.Args[1:],
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
		GoMod:  goMod,
		GoSum:  goSum,
	}
	status := app.Run(ctx)
	stop()
	os.Exit(status)
}

// stopSignals returns the signals that interrupt a run. SIGHUP is not one if it was
// ignored when the program started, as it is under nohup. Listening for it would
// stop it from being ignored, also in the processes that the run starts.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}
