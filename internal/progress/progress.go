// Package progress tells the user what a run is doing and how long it will take.
//
// A run is a series of stages, and a [Meter] shows the current one. On a terminal
// that is one line with a bar, which is redrawn in place and removed at the end.
// Anything else, such as a CI log, gets a line when a stage begins and then one
// every 15 seconds.
package progress

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

const (
	redrawEvery = 250 * time.Millisecond
	lineEvery   = 15 * time.Second
	barColumns  = 16
)

// A Stage is a part of a run.
type Stage struct {
	Title string
	// Total is the work in it, in any unit.
	Total int64
	// Expected is how long it should take, if that is known.
	Expected time.Duration
	// Then is how long the stages after it take at least.
	Then time.Duration
	// Quiet stages draw only when they advance, so as not to disturb a measurement.
	Quiet bool
}

// A Meter shows one stage at a time. It is safe for concurrent use. It ignores
// write errors, since a run can go on without showing its progress.
type Meter struct {
	out io.Writer
	// inPlace is set if out is a terminal, on which a line can be redrawn.
	inPlace bool

	mu      sync.Mutex
	running bool
	stage   Stage
	done    int64
	started time.Time
	// working has the names of the pieces of work that are under way.
	working []string
	// length is how long the whole stage takes, as last estimated.
	length    time.Duration
	lastShown time.Time
	// drawn is the number of columns that the bar's line takes on the screen.
	drawn int
	timer *time.Timer
}

// New returns a meter that writes to out.
func New(out io.Writer) *Meter { return &Meter{out: out, inPlace: terminal.Is(out)} }

// Begin ends the current stage and starts another.
func (m *Meter) Begin(stage Stage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.end()
	m.running = true
	m.stage = stage
	m.done = 0
	m.started = time.Now()
	m.length = stage.Expected
	m.show()
	if !stage.Quiet {
		m.timer = time.AfterFunc(redrawEvery, m.tick)
	}
}

// Advance records finished work.
func (m *Meter) Advance(work int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done = min(m.done+work, m.stage.Total)
	// The first tenth of the work says too little to overrule an expected length.
	if fraction := m.fraction(); fraction > 0.1 || (fraction > 0 && m.stage.Expected == 0) {
		m.length = time.Duration(float64(time.Since(m.started)) / fraction)
	}
	m.showIfDue()
}

// Working names a piece of work beside the stage's title, until done is called.
func (m *Meter) Working(name string) (done func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.working = append(m.working, name)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		i := slices.Index(m.working, name)
		m.working = slices.Delete(m.working, i, i+1)
	}
}

// Warn prints a warning above the bar.
func (m *Meter) Warn(message string) { m.print("warning: ", message) }

// Note prints a message above the bar, where it stays.
func (m *Meter) Note(message string) { m.print("", message) }

func (m *Meter) print(prefix, message string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	fmt.Fprintln(m.out, terminal.Wrap(prefix, terminal.Escape(message)))
}

// End ends the current stage, if any, and removes its bar.
func (m *Meter) End() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.end()
}

func (m *Meter) end() {
	if m.timer != nil {
		m.timer.Stop()
		m.timer = nil
	}
	m.erase()
	m.running = false
}

// tick keeps the time that is left counting down while no work is reported.
func (m *Meter) tick() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.showIfDue()
		m.timer.Reset(redrawEvery)
	}
}

func (m *Meter) fraction() float64 { return float64(m.done) / float64(max(m.stage.Total, 1)) }

func (m *Meter) showIfDue() {
	interval := lineEvery
	if m.inPlace {
		interval = redrawEvery
	}
	if m.running && time.Since(m.lastShown) >= interval {
		m.show()
	}
}

func (m *Meter) show() {
	m.lastShown = time.Now()
	title := m.stage.Title
	if len(m.working) > 0 {
		title += " (" + strings.Join(m.working, ", ") + ")"
	}
	text := terminal.Escape(title) + timeLeft(m.length-time.Since(m.started), m.stage.Then)
	if !m.inPlace {
		fmt.Fprintln(m.out, text)
		return
	}
	bar := terminal.Bar(m.fraction(), barColumns)
	line := fmt.Sprintf("%3d%% |%-*s| %s", int(100*m.fraction()), barColumns, bar, text)
	// A line that reached the window's edge would wrap, and \r goes back only to the start of its last part.
	line, _ = terminal.Cut(line, terminal.WindowWidth(m.out)-1)
	columns := terminal.Columns(line)
	fmt.Fprint(m.out, "\r"+line+strings.Repeat(" ", max(m.drawn-columns, 0)))
	m.drawn = columns
}

// erase overwrites the bar's line with spaces, and leaves the cursor at its start.
func (m *Meter) erase() {
	if m.drawn > 0 {
		fmt.Fprint(m.out, "\r"+strings.Repeat(" ", m.drawn)+"\r")
		m.drawn = 0
	}
}

// timeLeft words the estimates that follow a stage's title. It leaves out those below a second.
func timeLeft(inStage, afterStage time.Duration) string {
	text := ""
	if inStage >= time.Second {
		text += fmt.Sprintf(", about %s left", inStage.Round(time.Second))
	}
	if afterStage >= time.Second {
		text += fmt.Sprintf(", then at least %s of measuring", afterStage.Round(time.Second))
	}
	return text
}
