// Package puppet has three tests that do what $ACTS says, a word for each.
package puppet

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var spoiled bool

func TestMain(m *testing.M) {
	if strings.Contains(os.Getenv("ACTS"), "init") {
		panic("in init")
	}
	code := m.Run()
	if strings.Contains(os.Getenv("ACTS"), "leak") {
		fmt.Println("found a leak")
		code = 1
	}
	os.Exit(code)
}

func TestA(t *testing.T) { act(t, 0) }
func TestB(t *testing.T) { act(t, 1) }
func TestC(t *testing.T) { act(t, 2) }

func act(t *testing.T, i int) {
	t.Log("starting")
	switch word := strings.Fields(os.Getenv("ACTS"))[i]; word {
	case "fail":
		t.Errorf("got %d", i)
		t.Log("context")
	case "other":
		t.Fatal("something else")
	case "skip":
		t.Skip("no")
	case "panic":
		panic("boom")
	case "goroutine":
		go panic("far away")
		select {}
	case "exit":
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "mimic":
		fmt.Println("panic: test timed out after 1s")
	case "spoil":
		spoiled = true
	case "spoiled":
		if spoiled {
			t.Error("spoiled")
		}
	case "sub", "subfail", "subpanic":
		t.Run("x", func(t *testing.T) {
			if word == "subpanic" {
				panic("boom")
			} else if word == "subfail" {
				t.Error("in x")
			}
		})
	}
}
