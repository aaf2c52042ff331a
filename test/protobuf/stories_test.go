// Package protobuf runs the stories about derived schemas and generated messages.
package protobuf

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
