package audit

import (
	"maps"
	"testing"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestWorkIsSplitAsInTheKeptDocuments(t *testing.T) {
	reply := &discover.Type{Name: "Reply"}
	user := &discover.Type{Name: "User"}
	work := func(calls, bytes int64) result.Work { return result.Work{Calls: calls, Bytes: bytes} }
	// Of 100 calls with 5,000 bytes, two documents with 100 bytes were kept.
	recorded := record.Use{
		Work:      map[recorder.SizeClass]result.Work{0: work(100, 5000)},
		Documents: []record.Document{{Data: make([]byte, 38)}, {Data: make([]byte, 62)}},
	}

	type shares = map[*discover.Type]result.Work
	tests := []struct {
		name        string
		outer, held *discover.Type
		heldBytes   []int
		want        shares
	}{
		{"nothing is held", reply, nil, nil, shares{reply: work(100, 5000)}},
		{"one document holds a user", reply, user, []int{60}, shares{reply: work(100, 2000), user: work(50, 3000)}},
		{"both do", reply, user, []int{20, 60}, shares{reply: work(100, 1000), user: work(100, 4000)}},
		{"the outer type is not one to check", nil, user, []int{60}, shares{user: work(50, 3000)}},
		{"a type holds itself", reply, reply, []int{60}, shares{reply: work(100, 5000)}},
	}
	for _, test := range tests {
		split := newWorkSplits(recorded, test.outer)[0]
		for _, bytes := range test.heldBytes {
			split.giveTo(test.held, bytes)
		}
		got := shares{}
		for key, share := range split.shares() {
			got[key.typ] = share
		}
		if !maps.Equal(got, test.want) {
			t.Errorf("%s: of %d types, Reply has %v and User %v", test.name, len(got), got[reply], got[user])
		}
	}
}
