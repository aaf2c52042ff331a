package launcher

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Swap says how a go command that a test runs gets the swapped code.
type Swap struct {
	// Go is the path of the real go command.
	Go string
	// Modules are the directories of the user's modules. Work is their go.work, if they have one.
	Modules []string
	Work    string
	// Env has the variables that select the swapped workspace, as NAME=value.
	Env []string
	// Flags are added to GOFLAGS. DefaultFlags is what applies if that variable is empty, from go env -w.
	Flags, DefaultFlags string
	// ExecFlag makes go run and go test start their programs through the launcher.
	ExecFlag string
	// AddTags and RemoveTags are the changes that the switch makes to the build tags.
	AddTags, RemoveTags []string
}

// A Miss is a go command that built the user's code without the swap.
type Miss struct {
	// TestDir is the directory of the package whose tests ran it. It is empty if they cleared the environment.
	TestDir string
	// Flag is the flag that keeps the swap out. If it is empty, the command ran in another
	// module or workspace, which refers to the directory of one of the user's modules.
	Flag string
}

// runGo runs the real go command in place of this process.
func (s *Swap) runGo(sideDir, dir string, args []string) error {
	args, env, miss := s.plan(dir, args, os.Getenv)
	if miss != nil {
		if err := miss.save(filepath.Join(sideDir, MissDir)); err != nil {
			return err
		}
	}
	if len(env) > 0 {
		restore, err := restoreVariable(env)
		if err != nil {
			return err
		}
		env = append(env, restore)
	}
	return become(append([]string{s.Go}, args...), withVariables(os.Environ(), env...))
}

// restoreVariable returns [envRestore], as NAME=value, for a go command that gets some further variables.
// A program that go run starts may itself build another module, which the swapped workspace would break.
func restoreVariable(further []string) (string, error) {
	// The go command puts its own toolchain first on the PATH, before the stand-in.
	restore := map[string]*string{envRestore: nil, "PATH": Variable("PATH")}
	for _, variable := range further {
		name, _, _ := strings.Cut(variable, "=")
		restore[name] = Variable(name)
	}
	encoded, err := json.Marshal(restore)
	return envRestore + "=" + string(encoded), err
}

// plan returns the arguments and the further variables with which to run a go command in dir.
func (s *Swap) plan(dir string, args []string, getenv func(string) string) (newArgs, env []string, miss *Miss) {
	goflags := cmp.Or(getenv("GOFLAGS"), s.DefaultFlags)
	c := parseCommand(dir, args, goflags)
	if !c.loadsPackages() {
		return args, nil, nil
	}
	missed := func(flag string) *Miss {
		if c.verb == "list" || c.verb == "vet" {
			return nil // they build nothing that could run
		}
		return &Miss{TestDir: getenv(EnvTestDir), Flag: flag}
	}

	goMod := findUpward(c.dir, "go.mod")
	goWork := cmp.Or(getenv("GOWORK"), findUpward(c.dir, "go.work"))
	inUsersWorkspace := sameFile(goWork, s.Work)
	inOtherWorkspace := goWork != "" && goWork != "off" && !inUsersWorkspace
	inUsersModule := goMod != "" && s.isModule(filepath.Dir(goMod))
	switch {
	case inUsersModule && !inOtherWorkspace, goMod == "" && inUsersWorkspace:
		if flag := c.flagAgainstSwap(); flag != "" {
			return args, nil, missed(flag)
		}
		// For another system, the go command has an -exec of its own. The test's comes later, and so counts.
		if getenv("GOOS") == "" && getenv("GOARCH") == "" {
			goflags = s.ExecFlag + " " + goflags
		}
		newArgs, env = s.swapped(c, goflags)
		return newArgs, env, nil
	case s.isReferredToBy(goMod), inOtherWorkspace && s.isReferredToBy(goWork):
		return args, nil, missed("")
	}
	return args, nil, nil
}

// swapped returns the arguments and the further variables that run a command in the swapped workspace.
func (s *Swap) swapped(c command, goflags string) (args, env []string) {
	// The test may have asked for -mod=mod or -mod=vendor, which that workspace cannot have.
	c.replaceFlag("mod", "readonly")
	goflags = strings.TrimSpace(goflags) + " " + s.Flags
	if len(s.AddTags)+len(s.RemoveTags) > 0 {
		tags := slices.DeleteFunc(c.tags(), func(tag string) bool { return slices.Contains(s.RemoveTags, tag) })
		list := strings.Join(append(tags, s.AddTags...), ",")
		c.replaceFlag("tags", list)
		goflags += " -tags=" + list
	}
	return c.args, append(slices.Clone(s.Env), "GOFLAGS="+strings.TrimSpace(goflags))
}

func (s *Swap) isModule(dir string) bool {
	return slices.ContainsFunc(s.Modules, func(module string) bool { return sameFile(module, dir) })
}

// isReferredToBy reports whether a go.mod or go.work names the directory of one of the
// user's modules, as a replace or a use directive does.
func (s *Swap) isReferredToBy(file string) bool {
	content, _ := os.ReadFile(file) // a file that is missing refers to nothing
	for line := range strings.Lines(string(content)) {
		line, _, _ = strings.Cut(line, "//")
		if _, replacement, ok := strings.Cut(line, "=>"); ok {
			line = replacement
		}
		dir := strings.Trim(strings.TrimPrefix(strings.TrimSpace(line), "use "), " \t\"`")
		if strings.HasPrefix(dir, ".") {
			dir = filepath.Join(filepath.Dir(file), dir)
		}
		if filepath.IsAbs(dir) && s.isModule(dir) {
			return true
		}
	}
	return false
}

// findUpward returns the nearest file of a name, from dir upward, or "".
func findUpward(dir, name string) string {
	for {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// save writes a miss into a new file in dir. Many processes may do so at once.
func (m *Miss) save(dir string) error {
	file, err := os.CreateTemp(dir, "")
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(m), file.Close())
}

// Misses returns what the go commands of one side have saved.
func Misses(sideDir string) ([]Miss, error) {
	dir := filepath.Join(sideDir, MissDir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var misses []Miss
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		var miss Miss
		// A command that was killed while it wrote has built nothing.
		if err := json.Unmarshal(data, &miss); err == nil {
			misses = append(misses, miss)
		}
	}
	return misses, nil
}
