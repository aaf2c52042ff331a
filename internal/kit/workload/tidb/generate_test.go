package tidb

import (
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestDocuments(t *testing.T) {
	spec := Specs()[0]
	suitetest.Size(t, suitetest.Documents(spec, 1), 7000)
	suitetest.Seeded(t, spec, "37f4871f6a638552")
}

func TestParametersShapeTheDocuments(t *testing.T) {
	spec := Specs()[0]
	for _, p := range []workload.Params{
		{"tables": 50, "columns": 1, "indexes": 0},
		{"tables": 3, "columns": 200, "indexes": 1},
		{"tables": 20, "columns": 2, "indexes": 50},
	} {
		documents := slices.Collect(spec.Documents(1, p))
		table := suitetest.Value[Table](t, documents[0])
		if len(documents) != p["tables"] || len(table.Columns) != p["columns"] || len(table.Indexes) != p["indexes"] {
			t.Errorf("%v: got %d tables, %d columns and %d indexes", p, len(documents), len(table.Columns), len(table.Indexes))
		}
		suitetest.Size(t, documents, spec.Bytes(p)/float64(len(documents)))
	}
}
