// Package changes runs the stories about changes to the user's code: gate and deep swaps.
package changes

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
