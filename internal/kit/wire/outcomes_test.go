package wire

import (
	"bytes"
	"reflect"
	"testing"
	"testing/quick"
)

// Since quick fills every field, this fails for a new field that only the JSON form has.
func TestOutcomesArriveAsTheyDoInJSON(t *testing.T) {
	arriveAlike := func(first Outcome, others []Outcome) bool {
		first.Message += "\xff\xfe"
		sent := append([]Outcome{first}, others...)
		var blobs [][]byte
		for _, o := range sent {
			blobs = append(blobs, o.Data)
		}
		var pipe bytes.Buffer
		c := NewConn(&pipe, &pipe)
		if Send(c, Reply{Outcomes: sent}, blobs...) != nil || c.SendOutcomes(sent) != nil {
			return false
		}
		want, wantBlobs, wantErr := Receive[Reply](c)
		got, gotBlobs, gotErr := Receive[Reply](c)
		return wantErr == nil && gotErr == nil && reflect.DeepEqual(got, want) && reflect.DeepEqual(gotBlobs, wantBlobs)
	}
	if err := quick.Check(arriveAlike, nil); err != nil {
		t.Error(err)
	}
}

func TestAnOutcomeThatIsCutOffIsAnError(t *testing.T) {
	whole := appendOutcome(nil, &Outcome{Step: Decoded, Message: "no", Path: "/a"})
	for size := 1; size < len(whole); size++ {
		if _, err := parseOutcomes(whole[:size]); err == nil {
			t.Errorf("no error for the first %d of %d bytes", size, len(whole))
		}
	}
}
