// Package auto runs the stories about the user's tests and benchmarks under a switch.
package auto

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
