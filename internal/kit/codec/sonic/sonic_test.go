package sonic

import "testing"

func TestEngineSaysWhetherTheJITRuns(t *testing.T) {
	for _, test := range []struct{ arch, set, want string }{
		{"amd64", "", "JIT"},
		{"amd64", "SONIC_USE_OPTDEC", "JIT encoder, no JIT in the decoder"},
		{"amd64", "SONIC_ENCODER_USE_VM", "JIT decoder, no JIT in the encoder"},
		{"arm64", "", "no JIT"},
	} {
		env := map[string]string{test.set: "1"}
		getenv := func(name string) string { return env[name] }
		if got := engine(test.arch, getenv); got != test.want {
			t.Errorf("%s %s: got %q, want %q", test.arch, test.set, got, test.want)
		}
	}
}
