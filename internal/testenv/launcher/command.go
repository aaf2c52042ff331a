package launcher

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A command is a call of the go command, taken apart as far as the swap needs.
type command struct {
	args []string
	// dir is where it works, after any -C.
	dir  string
	verb string
	// flags has those of GOFLAGS, and then those of args. The last of a name counts.
	flags []flag
	// operands are the arguments that are not flags, such as packages.
	operands []string
}

type flag struct {
	name, value string
	// index is the position in args of the argument that holds the value, or -1 for a flag of GOFLAGS.
	index int
}

// takesValue reports whether a build flag has its value in the next argument, if it has no "=".
func takesValue(name string) bool {
	return slices.Contains([]string{
		"C", "asmflags", "buildmode", "compiler", "covermode", "coverpkg", "coverprofile", "exec", "f",
		"gccgoflags", "gcflags", "installsuffix", "ldflags", "mod", "modfile", "o", "overlay", "p",
		"pgo", "pkgdir", "tags", "toolexec",
	}, name)
}

func parseCommand(dir string, args []string, goflags string) command {
	c := command{args: slices.Clone(args), dir: dir}
	for field := range strings.FieldsSeq(goflags) {
		name, value, _ := strings.Cut(strings.TrimLeft(strings.Trim(field, `"'`), "-"), "=")
		c.flags = append(c.flags, flag{name: name, value: value, index: -1})
	}
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case c.verb == "" && !strings.HasPrefix(args[i], "-"):
			c.verb = args[i]
		case !strings.HasPrefix(args[i], "-"):
			c.operands = append(c.operands, args[i])
			if c.verb == "run" || c.verb == "tool" {
				return c // the rest is for the program
			}
		case name == "args" || name == "":
			return c
		default:
			if !hasValue && takesValue(name) && i+1 < len(args) {
				i++
				value = args[i]
			}
			c.addFlag(flag{name: name, value: value, index: i})
		}
	}
	return c
}

func (c *command) addFlag(f flag) {
	c.flags = append(c.flags, f)
	switch {
	case f.name == "C" && filepath.IsAbs(f.value):
		c.dir = f.value
	case f.name == "C":
		c.dir = filepath.Join(c.dir, f.value)
	}
}

func (c command) lookup(name string) (value string, ok bool) {
	for _, f := range slices.Backward(c.flags) {
		if f.name == name {
			return f.value, true
		}
	}
	return "", false
}

// isOn reports whether a flag is given, and not with the value false.
func (c command) isOn(name string) bool {
	value, ok := c.lookup(name)
	on, err := strconv.ParseBool(value)
	return ok && (on || err != nil)
}

// loadsPackages reports whether the command reads packages of the module that it runs in.
// Questions about modules and settings, such as go list -m, should have their usual answers.
func (c command) loadsPackages() bool {
	switch c.verb {
	case "build", "test", "vet", "generate", "tool":
		return true
	case "list":
		// go/packages passes -compiled, and then reads the files on disk. Those do not have the swap's imports.
		_, readsFiles := c.lookup("compiled")
		return !c.isOn("m") && !readsFiles
	case "run", "install":
		// With a version, as in example.com/tool@v1.0.0, the module is ignored.
		return !slices.ContainsFunc(c.operands, func(operand string) bool {
			isFile := strings.HasPrefix(operand, ".") || filepath.IsAbs(operand)
			return !isFile && strings.Contains(operand, "@")
		})
	}
	return false
}

// flagAgainstSwap returns a flag with which the command cannot be given the swap, or "".
// With coverage, the go command compiles the files on disk and not those of an overlay.
func (c command) flagAgainstSwap() string {
	for _, name := range []string{"modfile", "overlay", "cover", "covermode", "coverpkg", "coverprofile"} {
		if c.isOn(name) {
			return "-" + name
		}
	}
	return ""
}

func (c command) tags() []string {
	value, _ := c.lookup("tags")
	return strings.Fields(strings.ReplaceAll(value, ",", " "))
}

// replaceFlag gives a flag another value wherever the arguments have it.
func (c *command) replaceFlag(name, value string) {
	for _, f := range c.flags {
		if f.name == name && f.index >= 0 {
			c.args[f.index] = strings.TrimSuffix(c.args[f.index], f.value) + value
		}
	}
}
