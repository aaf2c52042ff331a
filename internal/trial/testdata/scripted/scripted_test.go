// Package scripted has three tests that do what $SCRIPT says. It has one word for
// each test, as in "pass fail skip". The words "init" and "leak" are for TestMain.
package scripted

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// spoiled lets one test make a later one fail.
var spoiled bool

func TestMain(m *testing.M) {
	if strings.Contains(os.Getenv("SCRIPT"), "init") {
		panic("in init")
	}
	code := m.Run()
	if strings.Contains(os.Getenv("SCRIPT"), "leak") {
		fmt.Println("found a leak")
		code = 1
	}
	os.Exit(code)
}

func TestA(t *testing.T) { follow(t, 0) }
func TestB(t *testing.T) { follow(t, 1) }
func TestC(t *testing.T) { follow(t, 2) }

// follow does what word i of the script says.
func follow(t *testing.T, i int) {
	t.Log("starting")
	switch word := strings.Fields(os.Getenv("SCRIPT"))[i]; word {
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
