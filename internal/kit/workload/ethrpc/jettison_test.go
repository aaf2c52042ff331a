//go:build marshalbench_jettison

package ethrpc

import (
	"testing"

	"github.com/wI2L/jettison"
)

func TestJettisonHook(t *testing.T) { testHook(t, jettison.Marshal) }
