//go:build marshalbench_vtprotobuf

package message

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec/vtprotobuf"
)

func TestVTProtobuf(t *testing.T) { testMessages(t, vtprotobuf.Library().Configs[""]) }
