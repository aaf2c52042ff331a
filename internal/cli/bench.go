package cli

import (
	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
)

func (a App) benchCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "bench [TYPE] SAMPLE...",
		Short: "Check every candidate, time them, and recommend one",
		Long: "Check that each candidate gives the same results as encoding/json, or another --baseline,\n" +
			"on your samples and on probes, time them in turns, and recommend the fastest that matches.\n\n" +
			argumentsHelp + noTypeHelp,
		Example: `  marshalbench bench ./internal/model.Span testdata/
  marshalbench bench --at /result responses.jsonl.gz
  marshalbench bench --libs all -o result.json './model:[]Span' spans.json
  marshalbench bench --libs goccy@v0.10.5,goccy,std@go1.27.3 ./model.Span span.json
  marshalbench bench --libs protobuf,vtprotobuf ./model.Span span.json
  marshalbench bench --baseline jsoniter/compat ./model.Span span.json
  marshalbench bench --memory --goroutines 1,8 --gc default,live=500MB ./model.Span span.json
  marshalbench bench --codec ./internal/wire.Codec --ops decode ./model.Span span.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := a.execute(cmd, flags, a.userWorkloads(cmd, args, flags), run.Run)
			return err
		},
	}
	flags.register(cmd)
	flags.registerBaseline(cmd, "std or protojson")
	flags.registerMeasuring(cmd)
	a.registerInference(cmd, &flags.samples)
	a.registerPrintProto(cmd, &flags, func(args []string) workloadLoader { return a.userWorkloads(cmd, args, flags) })
	return cmd
}
