package subject

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// These are the benchmarks that a developer would write by hand.

func document(b *testing.B) []byte {
	data, err := os.ReadFile("testdata/order.json")
	if err != nil {
		b.Fatal(err)
	}
	return bytes.TrimSpace(data)
}

func BenchmarkDecode(b *testing.B) {
	data := document(b)
	for b.Loop() {
		var order Order
		if err := json.Unmarshal(data, &order); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkDecodeAgain is the same code, so any difference from it is error.
func BenchmarkDecodeAgain(b *testing.B) { BenchmarkDecode(b) }

func BenchmarkEncode(b *testing.B) {
	var order Order
	if err := json.Unmarshal(document(b), &order); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := json.Marshal(&order); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEncodeArray(b *testing.B) {
	data := document(b)
	orders := make([]Order, ArrayLength)
	for i := range orders {
		if err := json.Unmarshal(data, &orders[i]); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		if _, err := json.Marshal(&orders); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkHoards(b *testing.B) {
	var codec Hoards
	call := func() {
		if _, err := codec.Marshal(nil); err != nil {
			b.Fatal(err)
		}
	}
	call() // builds what it keeps
	for b.Loop() {
		call()
	}
}
