//go:build unix

package build_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/process"
)

func TestCPPSaysWhatRan(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, library, target string) {
		got := buildCPP(t, library, target).Library
		hasName := strings.HasPrefix(strings.ToLower(got.Module), library)
		hasVersion := regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(got.Version)
		hasFlags := strings.Contains(got.Flags, "-O3") && strings.Contains(got.Flags, "=native")
		if !hasName || !hasVersion || !hasFlags || got.Compiler == "" {
			t.Errorf("the library is described as %+v", got)
		}
		engine := `^(DOM|SAX)`
		if library == "simdjson" {
			engine = `^(DOM|On-Demand), [a-z0-9]+ kernel$`
		}
		if !regexp.MustCompile(engine).MatchString(w.Hello.Engine) {
			t.Errorf("the engine is %q, want %s", w.Hello.Engine, engine)
		}
	})
}

func TestCPPCompilesOnlyWhatChanged(t *testing.T) {
	dir := fakeCompiler(t, `echo >"$output"; echo >>"$dir/compiled"`)
	b := openBuilder(t)
	expect := func(when, target string, want int) {
		t.Helper()
		if _, err := b.CPP(t.Context(), "simdjson", target); err != nil {
			t.Fatal(err)
		}
		if log, _ := os.ReadFile(filepath.Join(dir, "compiled")); len(log) != want {
			t.Fatalf("%s: %d compilations so far, want %d", when, len(log), want)
		}
	}
	expect("at first", "any", 1)
	expect("with nothing changed", "any", 1)
	expect("for another target", "otio", 2)
	t.Setenv("FAKE_MACRO", "SIMDJSON_VERSION 4.0.0")
	expect("with another library", "any", 3)
	t.Setenv("FAKE_MACRO", "__AVX512F__ 1")
	expect("on another processor", "any", 4)
	t.Setenv("FAKE_VERSION", "2")
	expect("with another compiler", "any", 5)
	t.Setenv("CXX", os.Getenv("CXX")+" -flto")
	expect("with other arguments", "any", 6)
}

func TestCPPRunsShareTheCache(t *testing.T) {
	fakeCompiler(t, `sleep 0.1; echo whole >"$output"`)
	var runs sync.WaitGroup
	for _, b := range []*build.Builder{openBuilder(t), openBuilder(t)} {
		runs.Go(func() {
			if binary, err := b.CPP(t.Context(), "nlohmann", "any"); err != nil {
				t.Error(err)
			} else if content, err := os.ReadFile(binary.Path); string(content) != "whole\n" {
				t.Errorf("the worker holds %q, %v", content, err)
			}
		})
	}
	runs.Wait()
}

func TestCPPLeavesNothingWhenInterrupted(t *testing.T) {
	dir := fakeCompiler(t, `echo >"$output"; echo >"$TMPDIR/object"; echo >"$dir/started"; sleep 600`)
	b := openBuilder(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if _, err := os.Stat(filepath.Join(dir, "started")); err == nil {
				return
			}
		}
	}()
	if _, err := b.CPP(ctx, "nlohmann", "any"); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want the context's", err)
	}
	b.Close()
	for _, kind := range []string{"cpp", "tmp"} {
		if left, _ := os.ReadDir(filepath.Join(os.Getenv(build.EnvCache), kind)); len(left) > 0 {
			t.Errorf("%s still holds %v", kind, left)
		}
	}
}

func TestCPPErrorsSayWhatToDo(t *testing.T) {
	expect := func(t *testing.T, library string, words ...string) {
		t.Helper()
		_, err := openBuilder(t).CPP(t.Context(), library, "any")
		for _, word := range words {
			if err == nil || !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got the error %q, want one line with %q", err, word)
			}
		}
	}
	t.Run("unknown library", func(t *testing.T) { expect(t, "yyjson", `no C++ worker for the library "yyjson"`) })
	t.Run("no compiler", func(t *testing.T) {
		t.Setenv("CXX", "no-such-compiler -g")
		expect(t, "rapidjson", "no-such-compiler was not found", "apt-get install g++", "brew install")
	})
	t.Run("no header", func(t *testing.T) {
		if _, err := os.Stat("/opt/homebrew/include/simdjson.h"); err == nil {
			t.Skip("Homebrew's headers cannot be hidden")
		}
		buildCPP(t, "simdjson", "any")
		t.Setenv("CXX", cmp.Or(os.Getenv("CXX"), "c++")+" -nostdinc -I"+t.TempDir())
		expect(t, "simdjson", "<simdjson.h> was not found", "apt-get install libsimdjson-dev", "brew install simdjson")
	})
	t.Run("failed compilation", func(t *testing.T) {
		fakeCompiler(t, `printf 'In file a.h:\na.h:1: error: the cause\na.h:2: error: an effect\n' >&2; exit 1`)
		expect(t, "rapidjson", "failed: a.h:1: error: the cause")
	})
}

// fakeCompiler sets up an empty cache, and a compiler that runs a script to
// compile. The script has $output, and $dir, which is returned.
func fakeCompiler(t *testing.T, script string) (dir string) {
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "cxx"), []byte(`dir=$(dirname "$0")
for arg; do
	case $arg in
	--version) echo "fake $FAKE_VERSION"; exit;;
	-dM) echo "#define $FAKE_MACRO"; exit;;
	esac
	[ "$previous" = -o ] && output=$arg
	previous=$arg
done
`+script), 0o644))
	t.Setenv("CXX", "sh "+filepath.Join(dir, "cxx"))
	t.Setenv(build.EnvCache, filepath.Join(dir, "cache"))
	return dir
}
