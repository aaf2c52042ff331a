package ethrpc

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
)

// generated returns the document that both workloads must have for the seed.
func generated(t *testing.T, seed uint64) []byte {
	t.Helper()
	var docs [][]byte
	for _, s := range Specs() {
		docs = slices.AppendSeq(docs, s.Documents(seed, s.Defaults()))
	}
	if len(docs) != 2 || !bytes.Equal(docs[0], docs[1]) {
		t.Fatal("the two workloads do not have one and the same document")
	}
	return docs[0]
}

func countScalars(doc []byte) int { return bytes.Count(doc, []byte(hexPrefix)) }

func TestSizeHoldsForAnySeed(t *testing.T) {
	for seed := range uint64(20) {
		doc := generated(t, seed)
		if size := float64(len(doc)); math.Abs(size/178e3-1) > 0.15 {
			t.Errorf("seed %d: %.0f bytes, want about 178,000", seed, size)
		}
		if n := float64(countScalars(doc)); math.Abs(n/2600-1) > 0.15 {
			t.Errorf("seed %d: %.0f scalars, want about 2,600", seed, n)
		}
	}
}

func TestTenResultsOfEachKind(t *testing.T) {
	b := newGenerator(1).batch()
	got := []int{
		len(b.Blocks.WithHashes), len(b.Blocks.WithObjects),
		len(b.Transactions), len(b.Receipts), len(b.Logs), len(b.HashLists),
	}
	if want := []int{5, 5, 10, 10, 10, 10}; !slices.Equal(got, want) {
		t.Errorf("lists have lengths %v, want %v", got, want)
	}
}

// If this hash changes, new figures cannot be compared with published ones.
func TestSeedDecidesTheBytes(t *testing.T) {
	const want = "582bfa6e8521378b72eb7a6b4d49c6d5572ba601fccc638f57db74a7a06c3e6c"
	doc := generated(t, 1)
	if got := fmt.Sprintf("%x", sha256.Sum256(doc)); got != want {
		t.Errorf("hash is %s, want %s", got, want)
	}
	if bytes.Equal(doc, generated(t, 2)) {
		t.Error("two seeds give the same document")
	}
}

func TestDecodingGivesTheGeneratedBatch(t *testing.T) {
	got := new(Batch)
	if err := json.Unmarshal(generated(t, 1), got); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, newGenerator(1).batch()) {
		t.Error("the batch changed in a round trip")
	}
}

// Libraries disagree on nil slices, which is not what these workloads measure.
func TestOnlyAddressesAreNull(t *testing.T) {
	doc := generated(t, 1)
	addresses := bytes.Count(doc, []byte(`"to":null`)) + bytes.Count(doc, []byte(`"contractAddress":null`))
	if all := bytes.Count(doc, []byte("null")); all != addresses {
		t.Errorf("%d nulls, of which only %d are addresses", all, addresses)
	}
}
