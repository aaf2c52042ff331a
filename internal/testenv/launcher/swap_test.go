package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWhichGoCommandsGetTheSwap(t *testing.T) {
	root := t.TempDir()
	for name, content := range map[string]string{
		"app/go.mod":              "module app",
		"app/cmd/main.go":         "",
		"app/testdata/own/go.mod": "module own",
		"app/examples/go.mod":     "module examples\nreplace app => ../ // the root",
		"generated/go.mod":        fmt.Sprintf("module generated\nreplace (\n\tapp v1.0.0 => %#q\n)", filepath.Join(root, "app")),
		"other/go.work":           "use (\n\t./tool\n\t../app\n)",
		"other/tool/go.mod":       "module tool",
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	const swapped = " with GOWORK=w GOFLAGS=-exec=l -overlay=o"
	for _, test := range []struct {
		dir, command, goflags string
		addsTag               bool
		// want is what follows the command, unless its arguments change too.
		want, wantCommand string
	}{
		{dir: "app/cmd", command: "build -o x .", want: swapped},
		{dir: ".", command: "-C app run ./cmd -cover", want: swapped},
		{dir: ".", command: "test -C=app ./... -args -cover", want: swapped},
		{dir: "app", command: "list -deps", want: swapped},
		{dir: "app", command: "build -cover=false", want: swapped},
		{dir: "app", command: "run ./cmd user@example.com", want: swapped},
		{dir: "app", command: "build -mod vendor", want: swapped, wantCommand: "build -mod readonly"},
		{dir: "app", command: "build", goflags: "-race", want: " with GOWORK=w GOFLAGS=-exec=l -race -overlay=o"},

		{dir: "app", command: "env GOMOD"},
		{dir: "app", command: "mod tidy"},
		{dir: "app", command: "list -m -f {{.Dir}}"},
		{dir: "app", command: "list -e -json=GoFiles -compiled=false -deps=true -- ."},
		{dir: "app", command: "install example.com/tool@v1.0.0"},
		{dir: "app", command: ""},
		{dir: "app/testdata/own", command: "build"},
		{dir: "app", command: "build -C testdata/own"},
		{dir: ".", command: "run main.go"},

		{dir: "app", command: "build -cover", want: " misses -cover"},
		{dir: "app", command: "build", goflags: "'-modfile=a b'", want: " misses -modfile"},
		{dir: "app/examples", command: "build", want: " misses "},
		{dir: "app/examples", command: "list"},
		{dir: "generated", command: "run .", want: " misses "},
		{dir: "other/tool", command: "test", want: " misses "},

		{dir: "app", command: "build", addsTag: true, want: swapped + " -tags=new"},
		{
			dir: "app", command: "build -tags=db,old", addsTag: true,
			want: swapped + " -tags=db,new", wantCommand: "build -tags=db,new",
		},
		{
			dir: "app", command: "build", goflags: "-tags=db", addsTag: true,
			want: " with GOWORK=w GOFLAGS=-exec=l -tags=db -overlay=o -tags=db,new",
		},
	} {
		swap := Swap{Modules: []string{filepath.Join(root, "app")}, Env: []string{"GOWORK=w"}, Flags: "-overlay=o", ExecFlag: "-exec=l"}
		if test.addsTag {
			swap.AddTags = []string{"new"}
			swap.RemoveTags = []string{"old"}
		}
		getenv := func(name string) string { return map[string]string{"GOFLAGS": test.goflags}[name] }
		args, env, miss := swap.plan(filepath.Join(root, test.dir), strings.Fields(test.command), getenv)

		got := strings.Join(args, " ")
		if len(env) > 0 {
			got += " with " + strings.Join(env, " ")
		}
		if miss != nil {
			got += " misses " + miss.Flag
		}
		want := test.command + test.want
		if test.wantCommand != "" {
			want = test.wantCommand + test.want
		}
		if got != want {
			t.Errorf("in %s:\ngot  %s\nwant %s", test.dir, got, want)
		}
	}
}

func TestEnvironPutsTheUsersValuesBack(t *testing.T) {
	settings := Settings{Restore: map[string]*string{"GOWORK": nil, "GOFLAGS": new(""), "PATH": new("/bin")}}
	got := settings.Environ([]string{"GOWORK=w", "HOME=/home", "GOFLAGS=-overlay=o", "GOWORK=again"}, "/app")
	slices.Sort(got)
	if want := []string{"GOFLAGS=", "HOME=/home", "PATH=/bin"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
