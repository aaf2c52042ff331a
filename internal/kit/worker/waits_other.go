//go:build !linux

package worker

// waits stands for what only Linux tells: how often a thread has given up its core of its own accord.
type waits struct{}

func currentWaits() waits { return waits{} }

func (waits) neverWaitedSince(waits) bool { return false }
