package tidb

import (
	"encoding/json"
	"iter"
	"math/rand/v2"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// The average sizes, in compact JSON, of a table without columns or indexes, of one
// column, and of one index.
const (
	tableBytes  = 570
	columnBytes = 320
	indexBytes  = 345
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	return []workload.Spec{{
		Name:      "tidb/tables",
		Summary:   "table definitions, one document each",
		Type:      "Table",
		Documents: documents,
		Params: []workload.Param{
			{Name: "tables", Default: 1000, Least: 1},
			{Name: "columns", Default: 10, Least: 1},
			{Name: "indexes", Default: 10, Least: 0},
		},
		Bytes: func(p workload.Params) float64 {
			perTable := tableBytes + columnBytes*float64(p["columns"]) + indexBytes*float64(p["indexes"])
			return float64(p["tables"]) * perTable
		},
		Libs: []string{"protobuf", "vtprotobuf"},
	}}
}

func documents(seed uint64, p workload.Params) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		for i := range p["tables"] {
			document, err := json.Marshal(g.table(int64(i+1), p["columns"], p["indexes"]))
			if err != nil {
				panic(err) // the generator makes only values that JSON can hold
			}
			if !yield(document) {
				return
			}
		}
	}
}

// A generator makes random tables.
type generator struct{ *rand.Rand }

func (g generator) table(id int64, columns, indexes int) Table {
	t := Table{
		ID:              id,
		Name:            Name{Original: g.phrase("_")},
		Charset:         "utf8mb4",
		Collate:         "utf8mb4_bin",
		State:           5, // public
		PKIsHandle:      g.oneIn(2),
		IsCommonHandle:  g.oneIn(4),
		Comment:         g.phrase(" "),
		AutoIncID:       g.Int64N(1e7),
		AutoIDCache:     30000,
		MaxColumnID:     int64(columns),
		MaxIndexID:      int64(indexes),
		UpdateTimestamp: 44e16 + g.Uint64N(1e16),
		ShardRowIDBits:  g.Uint64N(5),
		Version:         5,
	}
	t.MaxShardRowIDBits = t.ShardRowIDBits
	for i := range columns {
		t.Columns = append(t.Columns, g.column(i, t.Columns))
	}
	for i := range indexes {
		t.Indexes = append(t.Indexes, g.index(i, &t))
	}
	return t
}

// column returns a column, which may be computed from one of the earlier columns.
func (g generator) column(offset int, earlier []Column) Column {
	c := Column{
		ID:            int64(offset + 1),
		Name:          Name{Original: g.phrase("_")},
		Offset:        int32(offset),
		OriginDefault: g.defaultValue(),
		Default:       g.defaultValue(),
		Comment:       g.comment(),
		Hidden:        g.oneIn(20),
	}
	if g.oneIn(5) {
		c.OriginDefaultBit = g.bits()
		c.DefaultBit = g.bits()
	}
	if len(earlier) > 0 && g.oneIn(10) {
		source := earlier[g.IntN(len(earlier))].Name.Original
		c.GeneratedExpr = "lower(`" + source + "`)"
		c.GeneratedStored = g.oneIn(2)
		c.Dependences = map[string]struct{}{source: {}}
	}
	return c
}

func (g generator) index(i int, t *Table) Index {
	column := t.Columns[g.IntN(len(t.Columns))]
	return Index{
		ID:      int64(i + 1),
		Name:    Name{Original: g.phrase("_")},
		Table:   t.Name,
		Columns: []IndexColumn{{Name: column.Name, Offset: column.Offset, Length: -1}},
		Comment: g.comment(),
		Unique:  i == 0 || g.oneIn(3),
		Primary: i == 0,
	}
}

// defaultValue returns a column's default: a number, a string, a bool or nil.
func (g generator) defaultValue() any {
	switch g.IntN(4) {
	case 0:
		return float64(g.IntN(10000)) / 100
	case 1:
		return g.word()
	case 2:
		return g.oneIn(2)
	}
	return nil
}

func (g generator) bits() []byte { return []byte{byte(g.Uint32()), byte(g.Uint32())} }

// comment is empty half of the time.
func (g generator) comment() string {
	if g.oneIn(2) {
		return ""
	}
	return g.phrase(" ")
}

// phrase returns 40 to 70 bytes of words.
func (g generator) phrase(separator string) string {
	size := 40 + g.IntN(31)
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(g.word())
		b.WriteString(separator)
	}
	return b.String()[:size]
}

func (g generator) word() string {
	words := [...]string{
		"account", "amount", "archive", "balance", "billing", "created", "currency", "customer",
		"daily", "invoice", "ledger", "order", "payment", "region", "shipment", "status",
	}
	return words[g.IntN(len(words))]
}

// oneIn returns true with a chance of 1 in n.
func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }
