// Package ownbench is a user's package, with benchmarks that use JSON and benchmarks that do not.
package ownbench

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strconv"
	"testing"
)

type item struct {
	SKU   string   `json:"sku"`
	Count int      `json:"count"`
	Price float64  `json:"price"`
	Tags  []string `json:"tags"`
}

func items() []item {
	var all []item
	for i := range 20 {
		all = append(all, item{"sku-" + strconv.Itoa(i), i, 1.25 * float64(i), []string{"new", "sale"}})
	}
	return all
}

func TestRoundTrip(t *testing.T) {
	document, _ := json.Marshal(items())
	var got []item
	if err := json.Unmarshal(document, &got); err != nil || len(got) != len(items()) {
		t.Fatal(got, err)
	}
}

func BenchmarkDecode(b *testing.B) {
	document, _ := json.Marshal(items())
	for b.Loop() {
		if err := json.Unmarshal(document, new([]item)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	value := items()
	for b.Loop() {
		if _, err := json.Marshal(value); err != nil {
			b.Fatal(err)
		}
	}
}

//go:noinline
func countSpaces(text []byte) (count int) {
	for _, c := range text {
		if c == ' ' {
			count++
		}
	}
	return count
}

// BenchmarkNoJSONLoop is a tight loop, whose speed depends on where it lies in the binary.
func BenchmarkNoJSONLoop(b *testing.B) {
	text := make([]byte, 4096)
	for b.Loop() {
		countSpaces(text)
	}
}

func BenchmarkNoJSONHash(b *testing.B) {
	data := make([]byte, 1024)
	for b.Loop() {
		sha256.Sum256(data)
	}
}

func BenchmarkNoJSONSort(b *testing.B) {
	numbers := make([]int, 500)
	for b.Loop() {
		for i := range numbers {
			numbers[i] = i * 7919 % len(numbers)
		}
		slices.Sort(numbers)
	}
}

var kept []byte

// BenchmarkNoJSONGarbage keeps the collector busy, whose work depends on all that the program has in memory.
func BenchmarkNoJSONGarbage(b *testing.B) {
	for b.Loop() {
		kept = make([]byte, 4096)
	}
}
