// Package progress tells the user what a run is doing and how long it will take.
// A terminal gets a bar, and anything else a line now and then.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

const (
	redrawEvery = 250 * time.Millisecond
	lineEvery   = 15 * time.Second
	barSteps    = 1000
)

// A Stage is a part of a run.
type Stage struct {
	Title string
	// Total is the work in it, in any unit.
	Total int64
	// Expected is how long it should take, if that is known, and Then how long
	// the stages after it take at least.
	Expected, Then time.Duration
	// Quiet stages draw only when they advance, so as not to disturb a measurement.
	Quiet bool
}

// A Meter shows one stage at a time. It is safe for concurrent use.
type Meter struct {
	out io.Writer

	mu             sync.Mutex
	stage          Stage
	done           int64
	started, shown time.Time
	pace           time.Duration // the whole stage's length, as last estimated
	bar            *progressbar.ProgressBar
	ticker         *time.Timer
}

// New returns a meter that writes to out.
func New(out io.Writer) *Meter { return &Meter{out: out} }

// Begin ends the current stage and starts another.
func (m *Meter) Begin(stage Stage) {
	m.End()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stage, m.done, m.started, m.pace = stage, 0, time.Now(), stage.Expected
	if terminal.Is(m.out) {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(m.out), progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	m.show()
	if !stage.Quiet {
		m.ticker = time.AfterFunc(redrawEvery, m.tick)
	}
}

// Advance records finished work.
func (m *Meter) Advance(work int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done = min(m.done+work, m.stage.Total)
	// What was expected holds until there is enough to go by.
	if fraction := m.fraction(); fraction > 0.1 || fraction > 0 && m.stage.Expected == 0 {
		m.pace = time.Duration(float64(time.Since(m.started)) / fraction)
	}
	m.refresh()
}

// Warn prints a warning above the bar.
func (m *Meter) Warn(message string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	fmt.Fprintln(m.out, terminal.Wrap("warning: ", terminal.Escape(message)))
}

// End ends the current stage, if any, and removes its bar.
func (m *Meter) End() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ticker != nil {
		m.ticker.Stop()
	}
	m.clear()
	m.bar, m.ticker = nil, nil
}

func (m *Meter) tick() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ticker != nil {
		m.refresh()
		m.ticker.Reset(redrawEvery)
	}
}

func (m *Meter) fraction() float64 { return float64(m.done) / float64(max(m.stage.Total, 1)) }

func (m *Meter) refresh() {
	if since := time.Since(m.shown); since >= lineEvery || m.bar != nil && since >= redrawEvery {
		m.show()
	}
}

// show and clear drop write errors: a run goes on without its progress.
func (m *Meter) show() {
	m.shown = time.Now()
	text := terminal.Escape(m.stage.Title) + estimate(m.pace-time.Since(m.started), m.stage.Then)
	if m.bar == nil {
		fmt.Fprintln(m.out, text)
		return
	}
	m.bar.Describe(text)
	// A full bar would count as finished, and could not be cleared.
	_ = m.bar.Set(int(m.fraction() * (barSteps - 1)))
}

func (m *Meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

func estimate(left, then time.Duration) string {
	text := ""
	if left >= time.Second {
		text += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	if then >= time.Second {
		text += fmt.Sprintf(", then at least %s of measuring", then.Round(time.Second))
	}
	return text
}
