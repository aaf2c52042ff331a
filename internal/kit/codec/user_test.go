package codec

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
)

type streaming struct{}

func (*streaming) NewDecoder(r io.Reader) *json.Decoder { return json.NewDecoder(r) }
func (*streaming) Valid(data []byte) bool               { return json.Valid(data) }

// These two only have the names of encoding/json's functions.
func (*streaming) NewEncoder(io.Writer, int) *json.Encoder { return nil }
func (*streaming) Compact(string) string                   { return "" }

func TestAUsersCodecOffersTheMethodsThatFit(t *testing.T) {
	pointer := new(streaming)
	var inInterface interface{ Valid([]byte) bool } = pointer
	for name, ptr := range map[string]any{"struct": pointer, "pointer": &pointer, "interface": &inInterface} {
		c := OfUser(ptr, json.Marshal, json.Unmarshal).Configs[""]
		var n int
		err := c.NewDecoder(strings.NewReader("7")).Decode(&n)
		if err != nil || n != 7 || c.Valid([]byte("{")) {
			t.Errorf("%s: decoded %d, %v", name, n, err)
		}
		if c.NewEncoder != nil || c.Compact != nil || c.Indent != nil {
			t.Errorf("%s offers a call that it lacks", name)
		}
	}
}
