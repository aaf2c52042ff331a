package report

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
)

// FuzzDamagedResults checks that every format can write any result that passes
// validation. It changes whole values, since changing bytes seldom leaves valid JSON.
func FuzzDamagedResults(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(seed, uint8(1+seed%3))
	}
	f.Fuzz(func(t *testing.T, seed uint64, changes uint8) {
		random := rand.New(rand.NewPCG(seed, 0))
		sound := shopAudit(t)
		if seed%4 != 0 {
			sound = fixture(t, fixtures()[random.IntN(len(fixtures()))])
		}
		var tree any
		data, _ := json.Marshal(sound)
		if err := json.Unmarshal(data, &tree); err != nil {
			t.Fatal(err)
		}
		for range changes % 8 {
			tree = damage(random, tree, 0)
		}
		data, _ = json.Marshal(tree)
		r, err := result.Parse(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "it ") || !strings.Contains(err.Error(), "; ") {
				t.Errorf("the error names no cause, or no fix: %v", err)
			}
			return
		}
		for _, format := range Formats() {
			got := render(t, format.Name, r)
			if format.Name == "text" && (r.Gate == nil) == (sound.Gate == nil) {
				got += render(t, format.Name, r, sound)
			}
			if i := max(strings.Index(got, "NaN"), strings.Index(got, "+Inf"), strings.Index(got, "%!")); i >= 0 {
				t.Errorf("%s has no figure after %q", format.Name, got[max(i-200, 0):i])
			}
		}
		redact.Result(r)
		if _, err := result.Parse([]byte(render(t, "json", r))); err != nil {
			t.Errorf("once redacted, %v", err)
		}
	})
}

// damage changes one value, most often a deep one within the workloads or the audit.
func damage(random *rand.Rand, node any, depth int) any {
	oneOf := func(values ...any) any { return values[random.IntN(len(values))] }
	deeper := depth < 3 || random.IntN(8) > 0
	switch node := node.(type) {
	case map[string]any:
		if keys := slices.Sorted(maps.Keys(node)); deeper && len(keys) > 0 {
			key := keys[random.IntN(len(keys))]
			if depth == 0 && random.IntN(6) > 0 {
				key = "workloads"
			}
			if node["audit"] != nil && random.IntN(3) > 0 {
				key = "audit"
			}
			node[key] = damage(random, node[key], depth+1)
			return node
		}
	case []any:
		if len(node) == 0 {
			return []any{map[string]any{}}
		}
		switch i := random.IntN(len(node)); random.IntN(12) {
		case 0:
			return node[:i]
		case 1:
			return slices.Delete(node, i, i+1)
		case 2:
			return append(node, node[i])
		default:
			node[i] = damage(random, node[i], depth+1)
			return node
		}
	case float64:
		return oneOf(nil, 0, -1, 2, 1e-300, 1e-30, 1e18, 1e30, 1e300, "1")
	case string:
		return oneOf(nil, "", "std", "control", "goccy", "std@base", "encode", "stream-decode",
			"binary", "differs", "unavailable", "skipped", 1)
	}
	return nil
}
