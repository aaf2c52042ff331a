package benchmark

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEachFlagGoesWhereItBelongs(t *testing.T) {
	args, err := ParseArgs(
		strings.Fields("-short -benchtime=1s -trimpath -unknown=1"),
		strings.Fields("-race -run TestX -gcflags -N -update --benchtime 2s -db x -test.cpu=1,2 -count 5 -timeout 0 -args -v y"),
	)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"-gcflags=-N"}; !slices.Equal(args.BuildFlags, want) {
		t.Errorf("the build flags are %q, want %q", args.BuildFlags, want)
	}
	if want := strings.Fields("-test.short=true -test.cpu=1,2 -update -db x -v y"); !slices.Equal(args.binaryArgs, want) {
		t.Errorf("the binary gets %q, want %q", args.binaryArgs, want)
	}
	if args.benchtime != "2s" || args.forks != 5 || args.hangLimit() != 0 {
		t.Errorf("got %+v", args)
	}
}

func TestALongBenchtimeIsNoHang(t *testing.T) {
	args, err := ParseArgs(nil, []string{"-benchtime=10m"})
	if err != nil || args.hangLimit() < 30*time.Minute {
		t.Errorf("got a limit of %v, and %v", args.hangLimit(), err)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for _, flag := range []string{"-benchtime 5", "-benchtime=0x", "-benchtime", "-count=0", "-timeout=soon", "-exec sudo"} {
		if _, err := ParseArgs(nil, strings.Fields(flag)); err == nil || !strings.HasPrefix(err.Error(), flag+": ") {
			t.Errorf("%s gives %v", flag, err)
		}
	}
}

func TestCutBenchFlag(t *testing.T) {
	pattern, others, found := CutBenchFlag(strings.Fields("-run -bench -bench X -benchmem -args -bench Y"))
	if want := "-run -bench -benchmem -args -bench Y"; pattern != "X" || !found || strings.Join(others, " ") != want {
		t.Errorf("got %q, %q, %t", pattern, others, found)
	}
}

func TestPatternWithinAFunction(t *testing.T) {
	for text, want := range map[string]string{
		".":                      "^BenchmarkDecode$",
		"Encode":                 "",
		"Encode/Decode":          "",
		"/small":                 "^BenchmarkDecode$/small",
		"Encode/a|Dec/b/c|ode/d": "^BenchmarkDecode$/b/c|^BenchmarkDecode$/d",
		`(En|De)code/[/|(]\/`:    `^BenchmarkDecode$/[/|(]\/`,
	} {
		pattern, err := ParsePattern(text)
		if got := pattern.within("BenchmarkDecode"); err != nil || got != want {
			t.Errorf("%s gives %q and %v, want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"*", "Decode/(", "a|b/["} {
		if _, err := ParsePattern(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
