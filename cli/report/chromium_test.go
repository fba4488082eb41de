package report_test

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// A browser is one tab of headless Chromium. It speaks the DevTools protocol over a pair of pipes:
// JSON messages, each ended by a zero byte.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	session  string
	events   []message // since the page was opened
}

type message struct {
	ID      int             `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH: install it to test the report in a browser")
	}
	if runtime.GOOS == "windows" {
		t.Skip("os/exec cannot hand Chromium its pipes on Windows")
	}
	cmd := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it will not start as root otherwise
	}
	theirCommands, commands, err := os.Pipe()
	check(t, err)
	replies, theirReplies, err := os.Pipe()
	check(t, err)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	// With a pipe for its output, Wait also waits for the helper processes that write to the profile.
	var output strings.Builder
	cmd.Stderr, cmd.WaitDelay = &output, 10*time.Second
	check(t, cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // which tells it to quit
		defer replies.Close()
		defer time.AfterFunc(cmd.WaitDelay, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); err != nil {
			t.Logf("chromium: %v\n%s", err, &output)
		}
	})
	check(t, replies.SetReadDeadline(time.Now().Add(5*time.Minute)))

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := decode[struct{ TargetID string }](t, b.call("Target.createTarget", `{"url":"about:blank"}`))
	attached := b.call("Target.attachToTarget", `{"flatten":true,"targetId":`+quote(target.TargetID)+`}`)
	b.session = decode[struct{ SessionID string }](t, attached).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", `{}`)
	}
	b.call("Emulation.setFocusEmulationEnabled", `{"enabled":true}`)
	return b
}

// run runs a subtest in the same tab, as starting Chromium takes longer than any of them.
func (b *browser) run(name string, test func(t *testing.T)) {
	parent := b.t
	defer func() { b.t = parent }()
	parent.Run(name, func(t *testing.T) {
		b.t = t
		test(t)
		b.checkQuiet()
	})
}

func (b *browser) call(method, params string) json.RawMessage {
	b.t.Helper()
	b.lastID++
	command, err := json.Marshal(message{ID: b.lastID, Session: b.session, Method: method, Params: json.RawMessage(params)})
	check(b.t, err)
	_, err = b.commands.Write(append(command, 0))
	check(b.t, err)
	for {
		if m := b.receive(); m.ID == b.lastID {
			if m.Error != nil {
				b.t.Fatalf("%s: %s", method, m.Error)
			}
			return m.Result
		}
	}
}

func (b *browser) receive() message {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	check(b.t, err)
	m := decode[message](b.t, data[:len(data)-1])
	if m.Method != "" {
		b.events = append(b.events, m)
	}
	return m
}

// open shows a page from a file, as its reader would, on a screen of the given size.
func (b *browser) open(html string, on screen) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "report.html")
	check(b.t, os.WriteFile(path, []byte(html), 0o600))
	b.call("Emulation.setDeviceMetricsOverride", string(on))
	b.events = nil
	b.call("Page.navigate", `{"url":`+quote((&url.URL{Scheme: "file", Path: path}).String())+`}`)
	b.evaluate(`new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", () => done()))`)
}

type screen string

const (
	desktop screen = `{"width":1200,"height":900,"deviceScaleFactor":1,"mobile":false}`
	tablet  screen = `{"width":768,"height":1024,"deviceScaleFactor":1,"mobile":true}`
	phone   screen = `{"width":375,"height":667,"deviceScaleFactor":1,"mobile":true}`
)

func (b *browser) preferScheme(scheme string) {
	b.call("Emulation.setEmulatedMedia", `{"features":[{"name":"prefers-color-scheme","value":`+quote(scheme)+`}]}`)
}

// evaluate returns the value of a JavaScript expression, as JSON.
func (b *browser) evaluate(expression string) json.RawMessage {
	b.t.Helper()
	reply := decode[struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}](b.t, b.call("Runtime.evaluate", `{"returnByValue":true,"awaitPromise":true,"expression":`+quote(expression)+`}`))
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

func (b *browser) text(expression string) string {
	b.t.Helper()
	return decode[string](b.t, b.evaluate(expression))
}

// click presses the mouse on the middle of the element that an expression gives.
func (b *browser) click(element string) {
	b.t.Helper()
	point := b.text(`((element) => {
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		return '"x":' + (box.x + box.width / 2) + ',"y":' + (box.y + box.height / 2);
	})(` + element + `)`)
	for _, action := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", `{"button":"left","clickCount":1,"type":`+quote(action)+`,`+point+`}`)
	}
}

func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		code := "0"
		if key == "Tab" {
			code = "9" // the browser's own handling goes by the code, and the page's by the name
		}
		for _, action := range []string{"keyDown", "keyUp"} {
			b.call("Input.dispatchKeyEvent", `{"type":`+quote(action)+`,"key":`+quote(key)+`,"windowsVirtualKeyCode":`+code+`}`)
		}
	}
}

// checkQuiet fails if the page has thrown, logged, broken its policy or asked for anything but itself.
func (b *browser) checkQuiet() {
	b.t.Helper()
	b.evaluate("0") // to collect the events that are on their way
	var requests []string
	for _, event := range b.events {
		switch event.Method {
		case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded":
			b.t.Errorf("%s: %s", event.Method, event.Params)
		case "Network.requestWillBeSent":
			requests = append(requests, decode[struct{ Request struct{ URL string } }](b.t, event.Params).Request.URL)
		}
	}
	if len(requests) != 1 || !strings.HasPrefix(requests[0], "file:") {
		b.t.Errorf("the page asked for %q; want only itself", requests)
	}
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	check(t, json.Unmarshal(data, &value))
	return value
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}
