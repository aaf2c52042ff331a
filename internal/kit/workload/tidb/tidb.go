// Package tidb has the workload of many mid-sized documents: table definitions, as
// the database TiDB stores them. It compares JSON with protobuf.
// The types have the common fields of a real table, not all of them.
package tidb

// A Table is the definition of a table.
type Table struct {
	ID                  int64    `json:"id"`
	Name                Name     `json:"name"`
	Charset             string   `json:"charset"`
	Collate             string   `json:"collate"`
	Columns             []Column `json:"cols"`
	Indexes             []Index  `json:"index_info"`
	State               int32    `json:"state"`
	PKIsHandle          bool     `json:"pk_is_handle"`
	IsCommonHandle      bool     `json:"is_common_handle"`
	CommonHandleVersion uint32   `json:"common_handle_version"`
	Comment             string   `json:"comment"`
	AutoIncID           int64    `json:"auto_inc_id"`
	AutoIDCache         int64    `json:"auto_id_cache"`
	AutoRandID          int64    `json:"auto_rand_id"`
	MaxColumnID         int64    `json:"max_col_id"`
	MaxIndexID          int64    `json:"max_idx_id"`
	MaxConstraintID     int64    `json:"max_cst_id"`
	UpdateTimestamp     uint64   `json:"update_timestamp"`
	ShardRowIDBits      uint64   `json:"ShardRowIDBits"`
	MaxShardRowIDBits   uint64   `json:"max_shard_row_id_bits"`
	AutoRandomBits      uint64   `json:"auto_random_bits"`
	PreSplitRegions     uint64   `json:"pre_split_regions"`
	Compression         string   `json:"compression"`
	Version             uint32   `json:"version"`
	IsColumnar          bool     `json:"is_columnar"`
}

// A Column is the definition of a column. Its two defaults are each null, a
// number, a string or a bool.
type Column struct {
	ID               int64               `json:"id"`
	Name             Name                `json:"name"`
	Offset           int32               `json:"offset"`
	OriginDefault    any                 `json:"origin_default"`
	OriginDefaultBit []byte              `json:"origin_default_bit"`
	Default          any                 `json:"default"`
	DefaultBit       []byte              `json:"default_bit"`
	GeneratedExpr    string              `json:"generated_expr_string"`
	GeneratedStored  bool                `json:"generated_stored"`
	Dependences      map[string]struct{} `json:"dependences"`
	Comment          string              `json:"comment"`
	Hidden           bool                `json:"hidden"`
}

// An Index is the definition of an index.
type Index struct {
	ID      int64         `json:"id"`
	Name    Name          `json:"idx_name"`
	Table   Name          `json:"tbl_name"`
	Columns []IndexColumn `json:"idx_cols"`
	Comment string        `json:"comment"`
	Unique  bool          `json:"is_unique"`
	Primary bool          `json:"is_primary"`
}

// An IndexColumn is one column of an index. Length is the length of the indexed
// prefix, or -1 for the whole column.
type IndexColumn struct {
	Name   Name  `json:"name"`
	Offset int32 `json:"offset"`
	Length int32 `json:"length"`
}

// A Name is an identifier. TiDB stores a lower-case copy beside it, which the
// generated documents leave out, to match the size in the published benchmark.
type Name struct {
	Original string `json:"O"`
	Lower    string `json:"L,omitempty"`
}
