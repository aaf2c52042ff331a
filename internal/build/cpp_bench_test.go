//go:build unix

package build_test

import (
	"cmp"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkCPPAgainstDirectCalls reports each worker's time over that of
// testdata/direct.cpp. It takes the best of many short rounds on both sides,
// since other load only ever adds time.
func BenchmarkCPPAgainstDirectCalls(b *testing.B) {
	const calls, rounds = 10, 20
	document := smallTimeline(b)
	for _, library := range cppLibraries {
		for _, target := range cppTargets {
			b.Run(library+"/"+target, func(b *testing.B) {
				direct := compileDirect(b, library, target)
				for _, op := range startCPP(b, library, target).Hello.Ops {
					b.Run(string(op), func(b *testing.B) {
						workerBest, directBest := math.Inf(1), math.Inf(1)
						for b.Loop() {
							// Both get a new process, and so the same luck with its memory.
							w := startCPP(b, library, target)
							load(b, w, op, document)
							for range rounds {
								workerBest = min(workerBest, float64(run(b, w, calls).Elapsed))
							}
							args := []string{string(op), strconv.Itoa(calls), strconv.Itoa(rounds)}
							cmd := exec.CommandContext(b.Context(), direct, args...)
							cmd.Stdin = strings.NewReader(document)
							out, err := cmd.Output()
							must(b, err)
							ns, err := strconv.ParseFloat(string(out), 64)
							must(b, err)
							directBest = min(directBest, ns)
						}
						b.ReportMetric(workerBest/calls, "ns/op")
						b.ReportMetric(workerBest/directBest, "worker/direct")
					})
				}
			})
		}
	}
}

func compileDirect(b *testing.B, library, target string) string {
	path := filepath.Join(b.TempDir(), "direct")
	name := library + "_" + target
	args := append(strings.Fields(buildCPP(b, library, target).Library.Flags),
		"-I../kit/cpp/src", "-D"+name, `-DADAPTER="`+name+`.h"`, "testdata/direct.cpp", "-o", path)
	if library == "simdjson" {
		args = append(args, "-lsimdjson")
	}
	compiler := strings.Fields(cmp.Or(os.Getenv("CXX"), "c++"))[0]
	if out, err := exec.CommandContext(b.Context(), compiler, args...).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}
