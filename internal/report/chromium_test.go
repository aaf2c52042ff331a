//go:build unix

package report

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A browser is one tab of a headless Chromium. It speaks the DevTools protocol
// over a pipe, since the clients for it take longer to compile than all these tests run.
type browser struct {
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
	loaded   bool
	// complaints are errors of the page, and its requests for anything but itself.
	complaints []string
}

func startBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("MARSHALBENCH_REQUIRE_CHROMIUM") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	// Its helpers may still write there when it has ended, which would fail a t.TempDir.
	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // see above
	must(t, err)
	theirCommands, commands, err := os.Pipe()
	must(t, err)
	replies, theirReplies, err := os.Pipe()
	must(t, err)
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), path, append(args, "--user-data-dir="+profile)...)
	// It ends by itself, with its helpers, when the pipe closes.
	cmd.Cancel = commands.Close
	cmd.WaitDelay = 10 * time.Second
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.Stderr = &stderr
	must(t, cmd.Start())
	must(t, theirCommands.Close())
	must(t, theirReplies.Close())
	must(t, replies.SetReadDeadline(time.Now().Add(5*time.Minute)))
	t.Cleanup(func() {
		if err := cmd.Wait(); t.Failed() {
			t.Logf("chromium: %v\n%.2000s", err, stderr.String())
		}
		replies.Close()
		os.RemoveAll(profile)
	})

	b := &browser{commands: commands, replies: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	must(t, json.Unmarshal(b.call(t, "Target.createTarget", params{"url": "about:blank"}), &tab))
	attached := b.call(t, "Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true})
	must(t, json.Unmarshal(attached, &tab))
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(t, domain+".enable", params{})
	}
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type params map[string]any

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) receive(t *testing.T) message {
	t.Helper()
	data, err := b.replies.ReadBytes(0)
	must(t, err)
	var m message
	must(t, json.Unmarshal(data[:len(data)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.complaints = append(b.complaints, string(m.Params))
	case "Network.requestWillBeSent":
		if !strings.Contains(string(m.Params), `"type":"Document"`) {
			b.complaints = append(b.complaints, string(m.Params))
		}
	}
	return m
}

func (b *browser) call(t *testing.T, method string, p params) json.RawMessage {
	t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	must(t, err)
	_, err = b.commands.Write(append(data, 0))
	must(t, err)
	for {
		if m := b.receive(t); m.ID == b.lastID && m.Error != nil {
			t.Fatalf("%s: %s", method, m.Error)
		} else if m.ID == b.lastID {
			return m.Result
		}
	}
}

// open shows a page from a file, on a screen of some width whose user prefers light or dark.
func (b *browser) open(t *testing.T, page string, width int, scheme string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, []byte(page), 0o644))
	b.call(t, "Emulation.setDeviceMetricsOverride",
		params{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	b.call(t, "Emulation.setEmulatedMedia",
		params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}})
	b.loaded = false
	b.call(t, "Page.navigate", params{"url": "file://" + path})
	for !b.loaded {
		b.receive(t)
	}
	t.Cleanup(func() {
		for _, complaint := range b.complaints {
			t.Errorf("the browser says: %.600s", complaint)
		}
		b.complaints = nil
	})
}

// eval returns the value of an expression in the page, or of its promise.
func eval[T any](t *testing.T, b *browser, expression string) T {
	t.Helper()
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	request := params{"expression": expression, "returnByValue": true, "awaitPromise": true}
	must(t, json.Unmarshal(b.call(t, "Runtime.evaluate", request), &reply))
	if reply.ExceptionDetails != nil {
		t.Fatalf("%s", reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// press sends Tab or Enter as a keyboard does.
func (b *browser) press(t *testing.T, key string) {
	t.Helper()
	code, text := 9, ""
	if key == "Enter" {
		code, text = 13, "\r"
	}
	for _, kind := range []string{"keyDown", "keyUp"} {
		b.call(t, "Input.dispatchKeyEvent", params{"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text})
	}
}

// tabTo presses Tab until the focus is on an element that matches a selector.
func (b *browser) tabTo(t *testing.T, selector string) {
	t.Helper()
	for range 200 {
		b.press(t, "Tab")
		if eval[bool](t, b, "document.activeElement.matches(`"+selector+"`)") {
			return
		}
	}
	t.Fatalf("the keyboard does not reach %s", selector)
}
