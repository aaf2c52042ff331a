// Package suite runs the stories about the built-in workloads.
package suite

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
