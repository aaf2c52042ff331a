package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"std", "sonic", "goccy", "jsonv2", "jsoniter"}
	for typed, want := range map[string]string{
		"SONIC":   "sonic",
		"sdt":     "std", // swapped letters are one mistake
		"sxx":     "",    // a short name may have only one
		"goxxy":   "goccy",
		"gxxxy":   "",
		"jsonite": "jsoniter", // jsonv2 is close enough too, but further
		"msgpack": "",
	} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestHintOrGivesAdviceOnlyIfNoNameIsClose(t *testing.T) {
	for typed, want := range map[string]string{"sonci": "; did you mean sonic?", "other": "; see the list"} {
		if got := HintOr(typed, []string{"sonic"}, "see the list"); got != want {
			t.Errorf("HintOr(%q) = %q, want %q", typed, got, want)
		}
	}
}
