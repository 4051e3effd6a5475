package webpage_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

// browser is a headless Chromium with one tab, which is driven over the pipes of its DevTools protocol.
type browser struct {
	t       testing.TB
	in, out *os.File
	replies *bufio.Reader
	lastID  int
	session string
	// requests holds the address of everything that a page has asked for, and problems every error that it has logged.
	requests, problems []string
}

type object = map[string]any

// patience bounds each wait for the browser, which is slow on a busy computer.
const patience = time.Minute

func startBrowser(t testing.TB) *browser {
	t.Helper()
	if os.Getenv("WBPSM_BROWSER") == "" {
		t.Skip("it needs Chromium and the web player; `make test` sets WBPSM_BROWSER")
	}
	program := "chromium"
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			program = path
		}
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "about:blank",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	b, command := &browser{t: t}, exec.Command(program, args...)
	var log strings.Builder
	command.Stderr, command.WaitDelay = &log, time.Second
	commands, in, err := os.Pipe()
	persisttest.Must(t, err)
	out, replies, err := os.Pipe()
	persisttest.Must(t, err)
	b.in, b.out, b.replies, command.ExtraFiles = in, out, bufio.NewReader(out), []*os.File{commands, replies}
	persisttest.Must(t, command.Start())
	persisttest.Must(t, errors.Join(commands.Close(), replies.Close()))
	t.Cleanup(func() {
		_ = in.Close() // Chromium quits when its pipe ends
		stuck := time.AfterFunc(patience, func() { _ = command.Process.Kill() })
		if err := command.Wait(); err != nil && t.Failed() {
			t.Logf("%s: %v\n%s", program, err, &log)
		}
		stuck.Stop()
		_ = out.Close()
		for _, problem := range b.problems {
			t.Errorf("the page logged: %s", problem)
		}
	})
	tab := call[struct{ TargetID string }](b, "Target.createTarget", object{"url": "about:blank"})
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.do(domain+".enable", nil)
	}
	b.do("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	b.do("Emulation.setDeviceMetricsOverride", object{"width": 1440, "height": 860, "deviceScaleFactor": 1, "mobile": false})
	return b
}

// call sends a command, and notes the events that come before its result.
func call[Result any](b *browser, method string, params object) (result Result) {
	b.t.Helper()
	b.lastID++
	message, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  object `json:"params,omitempty"`
	}{b.lastID, b.session, method, params})
	persisttest.Must(b.t, err)
	_, err = b.in.Write(append(message, 0))
	persisttest.Must(b.t, err)
	persisttest.Must(b.t, b.out.SetReadDeadline(time.Now().Add(patience)))
	for {
		message, err := b.replies.ReadBytes(0)
		persisttest.Must(b.t, err)
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct{ Request struct{ URL string } }
		}
		message = message[:len(message)-1]
		persisttest.Must(b.t, json.Unmarshal(message, &reply))
		switch {
		case reply.Method == "Network.requestWillBeSent":
			// A blob is in the page's own memory. The script of its worker is one.
			if address := reply.Params.Request.URL; !strings.HasPrefix(address, "blob:") {
				b.requests = append(b.requests, address)
			}
		case reply.Method == "Runtime.exceptionThrown", reply.Method == "Runtime.consoleAPICalled",
			reply.Method == "Log.entryAdded" && bytes.Contains(message, []byte(`"level":"error"`)):
			b.problems = append(b.problems, string(message))
		case reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case reply.ID == b.lastID:
			persisttest.Must(b.t, json.Unmarshal(reply.Result, &result))
			return result
		}
	}
}

func (b *browser) do(method string, params object) {
	b.t.Helper()
	call[struct{}](b, method, params)
}

// evaluate returns the value of an expression in the page, after waiting for it if it is a promise.
func evaluate[Value any](b *browser, format string, args ...any) Value {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	reply := call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](b, "Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

func (b *browser) beforeEachPage(script string) {
	b.do("Page.addScriptToEvaluateOnNewDocument", object{"source": script})
}

// stopClock makes time pass in the pages only through [browser.wait].
func (b *browser) stopClock() {
	b.beforeEachPage(`var testClock = 0; performance.now = () => testClock`)
}

func (b *browser) open(path string) {
	b.t.Helper()
	if failure := b.tryToOpen(path); failure != "" {
		b.t.Fatal(failure)
	}
	b.settle()
}

// tryToOpen returns what the page says if it cannot start.
func (b *browser) tryToOpen(path string) (failure string) {
	b.t.Helper()
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.do("Page.navigate", object{"url": address})
	const hasOpened = `location.href == %q && !!document.querySelector(".ready, .failed")`
	for deadline := time.Now().Add(patience); !evaluate[bool](b, hasOpened, address); {
		if time.Now().After(deadline) {
			b.t.Fatal("the page does not start")
		}
		time.Sleep(20 * time.Millisecond)
	}
	return b.text("#failure")
}

// settle lets the page draw what it was last given.
func (b *browser) settle() {
	evaluate[float64](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// wait moves the stopped clock on. A page at rest sleeps, so it is woken by an event that changes nothing.
func (b *browser) wait(length time.Duration) {
	for ; length > 0; length -= time.Second {
		evaluate[bool](b, `testClock += %d, byId("stage").dispatchEvent(new KeyboardEvent("keyup", {key: "Shift"}))`,
			min(length, time.Second).Milliseconds())
		b.settle()
	}
}

func (b *browser) texts(selector string) []string {
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].map(node => node.textContent)`, selector)
}

func (b *browser) text(selector string) string { return strings.Join(b.texts(selector), "|") }

func (b *browser) expect(selector, want string) {
	b.t.Helper()
	if got := b.text(selector); got != want {
		b.t.Errorf("%s shows %q; want %q", selector, got, want)
	}
}

// find scrolls to the first element that matches a selector and contains a text, and returns its rectangle.
func (b *browser) find(selector, text string) geom.Rect {
	b.t.Helper()
	return evaluate[geom.Rect](b, `{
		const node = [...document.querySelectorAll(%q)].find(node => (node.closest("label") ?? node).textContent.includes(%q))
		node.scrollIntoView({block: "nearest"})
		const r = node.getBoundingClientRect();
		({Min: {X: r.left, Y: r.top}, Max: {X: r.right, Y: r.bottom}})}`, selector, text)
}

// mouse gives the event Moved, Pressed or Released.
func (b *browser) mouse(event string, at geom.Point) {
	params := object{"type": "mouse" + event, "x": at.X, "y": at.Y}
	if event != "Moved" {
		params["button"], params["clickCount"] = "left", 1
	}
	b.do("Input.dispatchMouseEvent", params)
	b.settle()
}

func (b *browser) click(selector, text string) {
	b.t.Helper()
	at := b.find(selector, text).Center()
	b.mouse("Pressed", at)
	b.mouse("Released", at)
}

// touch puts fingers on the screen or, with none, lifts them.
func (b *browser) touch(fingers ...geom.Point) {
	kind, points := "touchEnd", []object{}
	for _, at := range fingers {
		kind, points = "touchStart", append(points, object{"x": at.X, "y": at.Y})
	}
	b.do("Input.dispatchTouchEvent", object{"type": kind, "touchPoints": points})
	b.settle()
}

// key gives the event Down or Up.
func (b *browser) key(event, name string) {
	params := object{"type": "key" + event, "key": name}
	if name == "Enter" {
		params["text"], params["windowsVirtualKeyCode"] = "\r", 13
	}
	b.do("Input.dispatchKeyEvent", params)
	b.settle()
}

// enter replaces the value of a key's field.
func (b *browser) enter(label, text string) {
	b.click(".key input", label)
	evaluate[bool](b, `document.activeElement.select(), true`)
	b.do("Input.insertText", object{"text": text})
	b.key("Down", "Enter")
}

func (b *browser) picture(canvas string) image.Image {
	b.t.Helper()
	pixels, err := png.Decode(bytes.NewReader(evaluate[[]byte](b, `byId(%q).toDataURL().split(",")[1]`, canvas)))
	persisttest.Must(b.t, err)
	return pixels
}
