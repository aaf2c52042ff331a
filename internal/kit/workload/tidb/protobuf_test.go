//go:build marshalbench_protobuf || marshalbench_vtprotobuf

package tidb

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestProtobuf(t *testing.T) { testTables(t, protobuf.Library().Configs[""]) }

func testTables(t *testing.T, c codec.Codec) {
	var encoded [][]byte
	for _, document := range suitetest.Documents(Specs()[0], 1)[:200] {
		encoded = append(encoded, suitetest.RoundTrips[Table](t, c, document))
	}
	suitetest.Size(t, encoded, 3400)

	for _, document := range []string{
		`{}`,
		`{"cols":[{},null],"index_info":[{"idx_cols":[{}]}]}`,
		// A zero default is not a missing one.
		`{"cols":[{"default":0,"origin_default":""},{"default":false,"origin_default":null}]}`,
		`{"cols":[{"default_bit":"","origin_default_bit":"AP8=","dependences":{"a":{},"":{}}}]}`,
		// The fields that the generator leaves at zero.
		`{"name":{"O":"É","L":"é"},"common_handle_version":1,"auto_rand_id":-2,"max_cst_id":3,"auto_random_bits":4,
			"pre_split_regions":18446744073709551615,"compression":"lz4","is_columnar":true}`,
	} {
		suitetest.RoundTrips[Table](t, c, []byte(document))
	}
}

func TestNestedDefaultIsRefusedRatherThanLost(t *testing.T) {
	table := Table{Columns: []Column{{}, {Default: []any{1.0}}}}
	if _, err := table.ToMessage(); err == nil || !strings.Contains(err.Error(), "column 1") {
		t.Errorf("error is %v, want one that names column 1", err)
	}
}
