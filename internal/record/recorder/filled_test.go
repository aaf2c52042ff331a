package recorder

import (
	"reflect"
	"testing"
)

func TestOnlyFieldsThatJSONSetsMakeAStructFilled(t *testing.T) {
	type config struct {
		Port    int    `json:"port,omitempty"`
		Ignored string `json:"-"`
		hidden  int
	}
	for destination, want := range map[any]bool{
		&config{}:                        false,
		&config{Ignored: "a", hidden: 1}: false,
		&config{Port: 80}:                true,
		new(7):                           false,
	} {
		value := reflect.ValueOf(destination)
		if got := isFilled(destination); got != want {
			t.Errorf("%+v: got %t, want %t", value.Elem(), got, want)
		}
		// Tests may count their allocations.
		if allocations := testing.AllocsPerRun(10, func() { isFilled(destination) }); allocations > 0 {
			t.Errorf("%+v: %v allocations", value.Elem(), allocations)
		}
	}
}
