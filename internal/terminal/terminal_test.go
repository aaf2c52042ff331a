package terminal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestColumnsCountsWhatIsDisplayed(t *testing.T) {
	for text, want := range map[string]int{"abc": 3, "長い": 4, "e\u0301": 1, "5.67× ±3% █▍": 12} {
		if got := Columns(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	wide := func(n int) string { return strings.Repeat("長", n) }
	for _, test := range []struct{ name, text, want string }{
		{"spaces within a line stay", "a  b", "at a  b"},
		{"a full line", x(95) + " y", "at " + x(95) + " y"},
		{"a word after a full line", x(95) + " y z", "at " + x(95) + " y\n   z"},
		{"a flag stays whole", x(90) + " --memory-limit", "at " + x(90) + "\n   --memory-limit"},
		{"a word longer than a line", "a " + x(100), "at a\n   " + x(97) + "\n   xxx"},
		{"wide characters", wide(50), "at " + wide(48) + "\n   " + wide(2)},
		{"no text", "", "at "},
	} {
		if got := Wrap("at ", test.text); got != test.want {
			t.Errorf("%s: got\n%s\nwant\n%s", test.name, got, test.want)
		}
	}
}

func TestEscapeLeavesNothingThatATerminalObeys(t *testing.T) {
	got := Escape("長\x1b[2J\u202e\r\n\xff")
	if want := `長\x1b[2J\u202e\r\n\xff`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBar(t *testing.T) {
	for fraction, want := range map[float64]string{1: "████", 0.5: "██", 0.375: "█▌", 0: "▏"} {
		if got := Bar(fraction, 4); got != want {
			t.Errorf("%v: got %s, want %s", fraction, got, want)
		}
	}
}

func TestAFileIsNoTerminal(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if Is(f) || HasColor(f) || WindowWidth(f) != Width {
		t.Errorf("terminal %t, colour %t, width %d", Is(f), HasColor(f), WindowWidth(f))
	}
}
