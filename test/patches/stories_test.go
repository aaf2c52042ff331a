// Package patches runs the stories about patches, frameworks and switches from other libraries.
package patches

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
