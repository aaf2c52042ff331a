// Package modules runs the stories about building against users' modules.
package modules

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

func TestStories(t *testing.T) {
	storytest.RunGroup(t)
}
