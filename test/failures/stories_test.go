// Package failures runs the stories about workers that fail, runs that are interrupted and damaged caches.
package failures

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
