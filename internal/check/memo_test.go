package check

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestMemoChangesNoReport(t *testing.T) {
	var memo Memo
	for _, codec := range []string{"empties", "lenient", "exits"} {
		job := jobFor(t, "record", `{"name":"a","tags":[1]}`, both, codec)
		job.Quick = true
		want := mustRun(t, job)
		job.Memo = &memo
		got := mustRun(t, job)
		if len(checkOf(want, codec).Findings) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", codec, got, want)
		}
	}
}

func TestBaselineIsAskedOnlyOnceForTheSameAnswer(t *testing.T) {
	std := process.Program{Path: "std"}
	one := probe.Probe{Input: []byte("1")}
	var answers answerStore[probeAnswers]
	isAsked := func(program process.Program, op result.Op, p probe.Probe, failure error) (asked bool) {
		_, err := answers.recallOrAsk(program, op, []probe.Probe{p}, func() (probeAnswers, error) {
			asked = true
			return probeAnswers{{{Step: wire.Decoded}}}, failure
		})
		if asked && !errors.Is(err, failure) {
			t.Errorf("got the error %v, want %v", err, failure)
		}
		return asked
	}

	for _, step := range []struct {
		name      string
		got, want bool
	}{
		{"a request that fails", isAsked(std, wire.Decode, one, errors.New("it crashed")), true},
		{"that request again", isAsked(std, wire.Decode, one, nil), true},
		{"that request once it has an answer", isAsked(std, wire.Decode, one, nil), false},
		{"another operation", isAsked(std, wire.StreamDecode, one, nil), true},
		{"another target", isAsked(process.Program{Path: "std", Target: "T"}, wire.Decode, one, nil), true},
		{"the same bytes as the base", isAsked(std, wire.Decode, probe.Probe{Base: one.Input}, nil), true},
	} {
		if step.got != step.want {
			t.Errorf("%s: asked is %t", step.name, step.got)
		}
	}
}

func TestAnswersOfABaselineThatVariesAreNotKept(t *testing.T) {
	job := jobFor(t, "stamped", `{"Stamp":1}`, []result.Op{wire.Decode}, "faithful")
	job.Quick = true
	job.Memo = new(Memo)
	mustRun(t, job)
	if kept := len(job.Memo.answers.byRequest); kept > 0 {
		t.Errorf("%d answers are kept", kept)
	}
}

func TestSlowLibraryIsFoundHoweverFarGrowthWasTimedAhead(t *testing.T) {
	if testing.Short() {
		t.Skip("it decodes megabytes slowly")
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, ahead := range map[string]context.Context{"to the end": t.Context(), "not at all": stopped} {
		t.Run(name, func(t *testing.T) {
			job := jobFor(t, "record", `{"name":"a","tags":[1]}`, []result.Op{wire.Decode}, "faithful", "rescans")
			job.Memo = new(Memo)
			TimeGrowthAhead(ahead, job)
			report := mustRun(t, job)
			slow, quick := checkOf(report, "rescans").UnusedFindings, checkOf(report, "faithful").UnusedFindings
			if len(slow) != 1 || slow[0].Kind != result.Slow || len(quick) > 0 {
				t.Errorf("got %q, and %q for a faithful library", describe(slow), describe(quick))
			}
		})
	}
}
