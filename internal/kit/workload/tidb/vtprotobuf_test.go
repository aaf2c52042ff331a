//go:build marshalbench_vtprotobuf

package tidb

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/vtprotobuf"
)

func TestVTProtobuf(t *testing.T) { testTables(t, vtprotobuf.Library().Configs[""]) }
