// Package calls runs the stories about streams, errors, memory and the values behind interfaces and marshalers.
package calls

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
