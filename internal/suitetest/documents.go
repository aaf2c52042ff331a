// Package suitetest holds the checks that the tests of built-in workloads and
// their adapters share. It lies outside the kit, so that no worker contains it.
package suitetest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Documents returns a workload's documents with its default parameters.
func Documents(spec workload.Spec, seed uint64) [][]byte {
	return slices.Collect(spec.Documents(seed, spec.Defaults()))
}

// Value returns what encoding/json decodes from a document.
func Value[T any](t testing.TB, document []byte) *T {
	t.Helper()
	v := new(T)
	if err := json.Unmarshal(document, v); err != nil {
		t.Fatalf("encoding/json: %v in %s", err, document)
	}
	return v
}

// Size checks that the documents' mean size is within 15% of the published one.
func Size(t *testing.T, documents [][]byte, published float64) {
	t.Helper()
	mean := float64(len(slices.Concat(documents...))) / float64(len(documents))
	t.Logf("%.0f bytes", mean)
	if !(math.Abs(mean/published-1) <= 0.15) {
		t.Errorf("size is %.0f bytes, want %.0f within 15%%", mean, published)
	}
}

// Seeded checks that seed 1 always gives the documents with the golden hash,
// and that another seed does not.
func Seeded(t *testing.T, spec workload.Spec, golden string) {
	t.Helper()
	hash := func(seed uint64) string {
		sum := sha256.Sum256(slices.Concat(Documents(spec, seed)...))
		return fmt.Sprintf("%x", sum[:8])
	}
	if got := hash(1); got != golden {
		t.Errorf("%s: hash is %s, want %s", spec.Name, got, golden)
	}
	if hash(2) == hash(1) {
		t.Errorf("%s: seeds 1 and 2 give the same documents", spec.Name)
	}
}
