// Package baseline runs the stories about other baselines than encoding/json, and about another version of Go.
package baseline

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
