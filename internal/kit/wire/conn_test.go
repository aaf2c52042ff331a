package wire

import (
	"bytes"
	"slices"
	"testing"
)

func TestLargeBlobsShareMemoryOnlyIfTheyAreEqual(t *testing.T) {
	known := bytes.Repeat([]byte("0123456"), minSharedSize)
	changed := func(at int) []byte {
		blob := bytes.Clone(known)
		blob[at]++
		return blob
	}
	last := len(known) - 1
	sent := [][]byte{
		changed(0), changed(last / 2), changed(last), known[:last],
		bytes.Clone(known), changed(last), []byte("end"),
	}

	var pipe bytes.Buffer
	c := NewConn(&pipe, &pipe)
	if err := Send(c, Reply{}, sent...); err != nil {
		t.Fatal(err)
	}
	_, got, err := Receive[Reply](c, changed(1), known)
	if err != nil || !slices.EqualFunc(got, sent, bytes.Equal) {
		t.Fatalf("the blobs did not arrive as they were sent: %v", err)
	}
	if &got[4][0] != &known[0] {
		t.Error("a known blob was copied")
	}
	if &got[5][0] != &got[2][0] {
		t.Error("a repeated blob was copied")
	}
}
