package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

// The tests run on synctest's clock, so they take no time and their estimates are exact.

func TestALogGetsALineNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		m := New(&log)
		m.Begin(Stage{Title: "building\x1b", Total: 4, Then: 8 * time.Second})
		time.Sleep(10 * time.Second)
		m.Advance(1)
		time.Sleep(6 * time.Second)
		m.End()
		time.Sleep(time.Minute)
		m.Advance(1)

		want := `building\x1b, then at least 8s of measuring` + "\n" +
			`building\x1b, about 25s left, then at least 8s of measuring` + "\n"
		if log.String() != want {
			t.Errorf("got %q, want %q", log.String(), want)
		}
	})
}

// screen returns the lines that a terminal shows after some output.
func screen(output string) string {
	var lines []string
	for line := range strings.SplitSeq(output, "\n") {
		var shown []rune
		for drawing := range strings.SplitSeq(line, "\r") {
			over := []rune(drawing)
			shown = append(over, shown[min(len(over), len(shown)):]...)
		}
		lines = append(lines, strings.TrimRight(string(shown), " "))
	}
	return strings.Join(lines, "\n")
}

func TestATerminalGetsABarThatLeavesNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		expect := func(want string) {
			t.Helper()
			if got := screen(out.String()); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		m := &Meter{out: &out, inPlace: true}
		m.Begin(Stage{Title: "measuring", Total: 2, Expected: 90 * time.Second, Quiet: true})
		time.Sleep(5 * time.Second)
		expect("  0% |▏               | measuring, about 1m30s left")
		m.Advance(1)
		expect(" 50% |████████        | measuring, about 5s left")
		m.Warn("noisy")
		expect("warning: noisy\n")

		m.Begin(Stage{Title: strings.Repeat("x", 200), Quiet: true})
		if _, bar, _ := strings.Cut(screen(out.String()), "\n"); terminal.Columns(bar) != terminal.Width-1 {
			t.Errorf("a long title is not cut to the window: %q", bar)
		}
		m.End()
		expect("warning: noisy\n")
	})
}
