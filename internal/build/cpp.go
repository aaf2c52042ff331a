package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/cpp"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A cppLibrary is a C++ library that the system provides.
type cppLibrary struct {
	name      string
	header    string
	version   []string // the macros that hold its parts
	link      []string // flags for the linker
	apt, brew string   // the packages that install it
}

var cppLibraries = map[string]cppLibrary{
	"rapidjson": {
		name: "RapidJSON", header: "rapidjson/rapidjson.h", apt: "rapidjson-dev", brew: "rapidjson",
		version: []string{"RAPIDJSON_MAJOR_VERSION", "RAPIDJSON_MINOR_VERSION", "RAPIDJSON_PATCH_VERSION"},
	},
	"nlohmann": {
		name: "nlohmann/json", header: "nlohmann/json.hpp", apt: "nlohmann-json3-dev", brew: "nlohmann-json",
		version: []string{"NLOHMANN_JSON_VERSION_MAJOR", "NLOHMANN_JSON_VERSION_MINOR", "NLOHMANN_JSON_VERSION_PATCH"},
	},
	"simdjson": {
		name: "simdjson", header: "simdjson.h", apt: "libsimdjson-dev", brew: "simdjson",
		version: []string{"SIMDJSON_VERSION"}, link: []string{"-lsimdjson"},
	},
}

// ErrNotInstalled is wrapped by the error for a missing C++ compiler or header.
var ErrNotInstalled = errors.New("not found")

// cppWorker builds a C++ library's worker for a recipe's one target.
func (b *Builder) cppWorker(ctx context.Context, r Recipe) (*Binary, error) {
	library := r.Candidate.Library.Name
	if len(r.Targets) > 1 {
		return nil, fmt.Errorf("a worker for %s serves one target, and not %d", library, len(r.Targets))
	}
	// A built-in workload's adapter is named after its package.
	t := r.Targets[0]
	if t.Package != nil {
		return b.CPP(ctx, library, t.Package.Name)
	}
	return b.CPP(ctx, library, t.ID())
}

// CPP builds the worker of a C++ library: rapidjson, nlohmann or simdjson. The
// target is "any" for the library's own tree, or "otio" for structs.
func (b *Builder) CPP(ctx context.Context, library, target string) (*Binary, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("the C++ workers do not run on Windows; use WSL")
	}
	source, err := readFiles(cpp.Source(), func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	lib := cppLibraries[library]
	adapter := path.Join(cpp.Dir, library+"_"+target+".h")
	if lib.name == "" || target != "any" && target != "otio" {
		return nil, fmt.Errorf("there is no C++ worker for the library %q and the target %q", library, target)
	}
	cxx, err := findCompiler(ctx, b.scratch)
	if err != nil {
		return nil, err
	}
	macros, err := cxx.macros(ctx, lib)
	if err != nil {
		return nil, err
	}
	if macros["__GNUC__"] != "" && macros["__clang__"] == "" {
		// GCC limits how much inlining may grow a file. The worker's own code would
		// use up that budget, and slow RapidJSON down by as much as 40%.
		cxx.flags = append(cxx.flags, "--param=inline-unit-growth=400")
	}

	// The macros hold the library's version, and what "native" means on this processor.
	key := files{
		"source":   source.key(),
		"adapter":  adapter,
		"compiler": fmt.Sprintf("%q %q %q", cxx.path, cxx.args, cxx.version),
		"flags":    strings.Join(slices.Concat(cxx.flags, lib.link), " "),
		"macros":   macros.key(),
	}.key()
	lock, err := b.cache.lockEntry(ctx, key)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	dir, err := b.cache.ensure(cppKind, key, func(dir string) error {
		if err := source.write(dir); err != nil {
			return err
		}
		args := []string{
			"-include", filepath.Join(dir, adapter),
			filepath.Join(dir, cpp.Dir, "main.cpp"),
			"-o", filepath.Join(dir, "worker"),
		}
		_, err := cxx.run(ctx, "", slices.Concat(cxx.flags, args, cxx.search, lib.link)...)
		return err
	})
	if err != nil {
		return nil, err
	}

	var version []string
	for _, name := range lib.version {
		version = append(version, strings.Trim(macros[name], `"`))
	}
	return &Binary{Path: filepath.Join(dir, "worker"), PGO: pgoOff, Library: result.Candidate{
		Module: lib.name, Version: strings.Join(version, "."),
		Compiler: cxx.version, Flags: strings.Join(slices.Concat(cxx.args, cxx.flags), " "),
	}}, nil
}

// A compiler is the system's C++ compiler.
type compiler struct {
	path    string
	args    []string // from $CXX
	version string
	flags   []string
	search  []string // where the linker looks for libraries
	scratch string
}

func findCompiler(ctx context.Context, scratch string) (*compiler, error) {
	command := cmp.Or(strings.TrimSpace(os.Getenv("CXX")), "c++")
	words := []string{command} // a path may have spaces in it
	if _, err := exec.LookPath(command); err != nil {
		words = strings.Fields(command)
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, fmt.Errorf("the C++ compiler %s was %w; set CXX, or run: apt-get install g++ "+
			"(macOS: xcode-select --install, or brew install llvm)",
			words[0], ErrNotInstalled)
	}

	c := &compiler{path: program, args: words[1:], scratch: scratch}
	c.flags = []string{"-std=c++17", "-O3", "-DNDEBUG", nativeFlag()}
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" {
		// Homebrew installs where the compiler does not look.
		c.flags = append(c.flags, "-I/opt/homebrew/include")
		c.search = []string{"-L/opt/homebrew/lib"}
	}
	banner, err := c.run(ctx, "", "--version")
	c.version, _, _ = strings.Cut(banner, "\n")
	return c, err
}

// nativeFlag returns the flag that lets the compiler use all of this processor's instructions.
func nativeFlag() string {
	if slices.Contains([]string{"arm", "arm64", "ppc64", "ppc64le"}, runtime.GOARCH) {
		return "-mcpu=native"
	}
	return "-march=native"
}

// macros returns all macros that are defined once the library's header is included.
func (c *compiler) macros(ctx context.Context, lib cppLibrary) (files, error) {
	// Asking the preprocessor spares reading its errors, which vary by compiler and locale.
	const missing = "MARSHALBENCH_NO_HEADER"
	probe := fmt.Sprintf("#if __has_include(<%s>)\n#include <%[1]s>\n#else\n#define %s 1\n#endif\n", lib.header, missing)
	out, err := c.run(ctx, probe, slices.Concat(c.flags, []string{"-E", "-dM", "-x", "c++", "-"})...)
	if err != nil {
		return nil, err
	}
	macros := files{}
	for line := range strings.Lines(out) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "#define "), " ")
		macros[name] = value
	}
	if macros[missing] != "" {
		return nil, fmt.Errorf("the header <%s> was %w; run: apt-get install %s (macOS: brew install %s)",
			lib.header, ErrNotInstalled, lib.apt, lib.brew)
	}
	return macros, nil
}

func (c *compiler) run(ctx context.Context, input string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.path, slices.Concat(c.args, args)...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	// A compiler that is killed cannot remove its temporary files.
	cmd.Env = append(cmd.Environ(), "TMPDIR="+c.scratch)
	switch err := process.Run(cmd); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("%s failed: %s", filepath.Base(c.path), cmp.Or(firstError(stderr.String()), err.Error()))
	}
	return stdout.String(), nil
}

// firstError picks the line that says most from a compiler's pages of output.
func firstError(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	i := slices.IndexFunc(lines, func(line string) bool {
		// When linking fails, the cause comes first and the summary last.
		isSummary := strings.Contains(line, "ld returned") || strings.Contains(line, "linker command")
		return strings.Contains(line, "error:") && !isSummary
	})
	return lines[max(i, 0)]
}
