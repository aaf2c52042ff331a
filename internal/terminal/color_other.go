//go:build !windows

package terminal

import "os"

// enableColor has nothing to do: only Windows makes a program ask for escape sequences.
func enableColor(*os.File) bool { return true }
