//go:build marshalbench_protobuf || marshalbench_vtprotobuf

package tidb

import (
	"errors"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/kit/workload/tidb/tidbpb"
)

// NewMessage returns an empty protobuf message to decode into.
func (*Table) NewMessage() any { return new(tidbpb.Table) }

// ToMessage returns t as a protobuf message. It fails if a column's default is a
// list or an object, which the schema cannot hold.
func (t *Table) ToMessage() (any, error) {
	columns := make([]*tidbpb.Column, len(t.Columns))
	for i, column := range t.Columns {
		message, err := column.message()
		if err != nil {
			return nil, fmt.Errorf("column %d: %w", i, err)
		}
		columns[i] = message
	}
	return &tidbpb.Table{
		Id:                  t.ID,
		Name:                t.Name.message(),
		Charset:             t.Charset,
		Collate:             t.Collate,
		Cols:                columns,
		IndexInfo:           convertAll(t.Indexes, Index.message),
		State:               t.State,
		PkIsHandle:          t.PKIsHandle,
		IsCommonHandle:      t.IsCommonHandle,
		CommonHandleVersion: t.CommonHandleVersion,
		Comment:             t.Comment,
		AutoIncId:           t.AutoIncID,
		AutoIdCache:         t.AutoIDCache,
		AutoRandId:          t.AutoRandID,
		MaxColId:            t.MaxColumnID,
		MaxIdxId:            t.MaxIndexID,
		MaxCstId:            t.MaxConstraintID,
		UpdateTimestamp:     t.UpdateTimestamp,
		ShardRowIdBits:      t.ShardRowIDBits,
		MaxShardRowIdBits:   t.MaxShardRowIDBits,
		AutoRandomBits:      t.AutoRandomBits,
		PreSplitRegions:     t.PreSplitRegions,
		Compression:         t.Compression,
		Version:             t.Version,
		IsColumnar:          t.IsColumnar,
	}, nil
}

// FromMessage sets t from a message of the type that NewMessage returns.
func (t *Table) FromMessage(message any) {
	m := message.(*tidbpb.Table)
	*t = Table{
		ID:                  m.GetId(),
		Name:                nameFrom(m.GetName()),
		Charset:             m.GetCharset(),
		Collate:             m.GetCollate(),
		Columns:             convertAll(m.GetCols(), columnFrom),
		Indexes:             convertAll(m.GetIndexInfo(), indexFrom),
		State:               m.GetState(),
		PKIsHandle:          m.GetPkIsHandle(),
		IsCommonHandle:      m.GetIsCommonHandle(),
		CommonHandleVersion: m.GetCommonHandleVersion(),
		Comment:             m.GetComment(),
		AutoIncID:           m.GetAutoIncId(),
		AutoIDCache:         m.GetAutoIdCache(),
		AutoRandID:          m.GetAutoRandId(),
		MaxColumnID:         m.GetMaxColId(),
		MaxIndexID:          m.GetMaxIdxId(),
		MaxConstraintID:     m.GetMaxCstId(),
		UpdateTimestamp:     m.GetUpdateTimestamp(),
		ShardRowIDBits:      m.GetShardRowIdBits(),
		MaxShardRowIDBits:   m.GetMaxShardRowIdBits(),
		AutoRandomBits:      m.GetAutoRandomBits(),
		PreSplitRegions:     m.GetPreSplitRegions(),
		Compression:         m.GetCompression(),
		Version:             m.GetVersion(),
		IsColumnar:          m.GetIsColumnar(),
	}
}

func (c Column) message() (*tidbpb.Column, error) {
	origin, originErr := valueMessage(c.OriginDefault)
	current, currentErr := valueMessage(c.Default)
	return &tidbpb.Column{
		Id:                  c.ID,
		Name:                c.Name.message(),
		Offset:              c.Offset,
		OriginDefault:       origin,
		OriginDefaultBit:    c.OriginDefaultBit,
		Default:             current,
		DefaultBit:          c.DefaultBit,
		GeneratedExprString: c.GeneratedExpr,
		GeneratedStored:     c.GeneratedStored,
		Dependences:         withValues(c.Dependences, true),
		Comment:             c.Comment,
		Hidden:              c.Hidden,
	}, errors.Join(originErr, currentErr)
}

func columnFrom(m *tidbpb.Column) Column {
	return Column{
		ID:               m.GetId(),
		Name:             nameFrom(m.GetName()),
		Offset:           m.GetOffset(),
		OriginDefault:    valueFrom(m.GetOriginDefault()),
		OriginDefaultBit: m.GetOriginDefaultBit(),
		Default:          valueFrom(m.GetDefault()),
		DefaultBit:       m.GetDefaultBit(),
		GeneratedExpr:    m.GetGeneratedExprString(),
		GeneratedStored:  m.GetGeneratedStored(),
		Dependences:      withValues(m.GetDependences(), struct{}{}),
		Comment:          m.GetComment(),
		Hidden:           m.GetHidden(),
	}
}

func (x Index) message() *tidbpb.Index {
	return &tidbpb.Index{
		Id:        x.ID,
		IdxName:   x.Name.message(),
		TblName:   x.Table.message(),
		IdxCols:   convertAll(x.Columns, IndexColumn.message),
		Comment:   x.Comment,
		IsUnique:  x.Unique,
		IsPrimary: x.Primary,
	}
}

func indexFrom(m *tidbpb.Index) Index {
	return Index{
		ID:      m.GetId(),
		Name:    nameFrom(m.GetIdxName()),
		Table:   nameFrom(m.GetTblName()),
		Columns: convertAll(m.GetIdxCols(), indexColumnFrom),
		Comment: m.GetComment(),
		Unique:  m.GetIsUnique(),
		Primary: m.GetIsPrimary(),
	}
}

func (c IndexColumn) message() *tidbpb.IndexColumn {
	return &tidbpb.IndexColumn{Name: c.Name.message(), Offset: c.Offset, Length: c.Length}
}

func indexColumnFrom(m *tidbpb.IndexColumn) IndexColumn {
	return IndexColumn{Name: nameFrom(m.GetName()), Offset: m.GetOffset(), Length: m.GetLength()}
}

func (n Name) message() *tidbpb.Name {
	return &tidbpb.Name{Original: n.Original, Lower: n.Lower}
}

func nameFrom(m *tidbpb.Name) Name {
	return Name{Original: m.GetOriginal(), Lower: m.GetLower()}
}

func valueMessage(v any) (*tidbpb.Value, error) {
	switch v := v.(type) {
	case nil:
		return nil, nil
	case float64:
		return &tidbpb.Value{Kind: &tidbpb.Value_Number{Number: v}}, nil
	case string:
		return &tidbpb.Value{Kind: &tidbpb.Value_Text{Text: v}}, nil
	case bool:
		return &tidbpb.Value{Kind: &tidbpb.Value_Flag{Flag: v}}, nil
	}
	return nil, fmt.Errorf("a default must be null, a number, a string or a bool, not %T", v)
}

func valueFrom(m *tidbpb.Value) any {
	switch kind := m.GetKind().(type) {
	case *tidbpb.Value_Number:
		return kind.Number
	case *tidbpb.Value_Text:
		return kind.Text
	case *tidbpb.Value_Flag:
		return kind.Flag
	}
	return nil
}

// convertAll applies f to each element. An empty list gives nil.
func convertAll[From, To any](list []From, f func(From) To) []To {
	var converted []To
	for _, element := range list {
		converted = append(converted, f(element))
	}
	return converted
}

// withValues returns a map with the keys of set, each with the given value. An empty
// set gives nil.
func withValues[From, To any](set map[string]From, value To) map[string]To {
	if len(set) == 0 {
		return nil
	}
	converted := make(map[string]To, len(set))
	for key := range set {
		converted[key] = value
	}
	return converted
}
