package app

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wbpsm/persist/persisttest"
)

// asWindow is the environment variable that makes the test binary run as the application, so that nothing else must be built.
const asWindow = "WBPSM_TEST_AS_WINDOW"

func TestMain(m *testing.M) {
	if os.Getenv(asWindow) == "" {
		os.Exit(m.Run())
	}
	if err := runWithCrash(os.Getenv(asWindow)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// xServer is a private X display with a window manager. A test can read its pixels and send it input.
type xServer struct {
	t      testing.TB
	env    []string
	screen string
	// started holds the ids of the processes.
	started []int
}

func startX(t testing.TB) *xServer { return startXWith(t, "dark", 1) }

func skipWithoutDisplay(t testing.TB) {
	if os.Getenv("WBPSM_REAL_WINDOW") == "" {
		t.Skip("`make test` runs this, with Xvfb, openbox and xdotool")
	}
}

func startXWith(t testing.TB, theme string, scale int) *xServer {
	skipWithoutDisplay(t)
	// As in the program that make builds, the caret does not blink.
	home := persisttest.Files{".config/fyne/settings.json": `{"no_animations": true}`}.Write(t)
	x := &xServer{t: t, screen: filepath.Join(home, "Xvfb_screen0"), env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "FYNE_THEME=" + theme, fmt.Sprint("FYNE_SCALE=", scale),
		"NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
	}}
	size := fmt.Sprintf("%dx%dx24", 1400*scale, 900*scale)
	read, write, err := os.Pipe()
	persisttest.Must(t, err)
	// Without -noreset, the server restarts when its last client leaves, and rejects any client that connects just then.
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "3", "-screen", "0", size, "-fbdir", home, "-nolisten", "tcp",
		"-noreset")
	server.ExtraFiles = []*os.File{write}
	x.start(server)
	persisttest.Must(t, write.Close())
	number, err := bufio.NewReader(read).ReadString('\n')
	persisttest.Must(t, errors.Join(err, read.Close()))
	x.env = append(x.env, "DISPLAY=:"+strings.TrimSpace(number))
	x.start(exec.CommandContext(t.Context(), "openbox"))
	x.until("the window manager runs", func() bool { return x.try("get_num_desktops") != "" })
	return x
}

func (x *xServer) start(program *exec.Cmd, env ...string) {
	var output bytes.Buffer
	program.Env, program.Stdout, program.Stderr = append(env, x.env...), &output, &output
	program.Cancel, program.WaitDelay = func() error { return program.Process.Signal(os.Interrupt) }, 3*time.Second
	persisttest.Must(x.t, program.Start())
	x.started = append(x.started, program.Process.Pid)
	x.t.Cleanup(func() {
		_ = program.Wait()
		if x.t.Failed() {
			x.t.Logf("%s printed:\n%s", filepath.Base(program.Path), &output)
		}
	})
}

func (x *xServer) openWindow(paths ...string) {
	self, err := os.Executable()
	persisttest.Must(x.t, err)
	x.start(exec.CommandContext(x.t.Context(), self, paths...), asWindow+"=1")
	x.until("the window shows", func() bool { return strings.HasSuffix(x.try("getactivewindow", "getwindowname"), "wbpsm") })
}

// try runs xdotool, and returns what it printed, or "" if it failed.
func (x *xServer) try(args ...string) string {
	tool := exec.CommandContext(x.t.Context(), "xdotool", args...)
	tool.Env = x.env
	out, err := tool.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// do sends input with xdotool, and waits until the screen stops changing.
func (x *xServer) do(args ...string) {
	x.t.Helper()
	x.try(args...)
	x.settle()
}

func (x *xServer) settle() {
	x.t.Helper()
	var last []byte
	x.until("the screen stops changing", func() bool {
		quiet := x.staysQuiet()
		before := last
		last = x.screenshot().Pix
		return quiet && bytes.Equal(before, last)
	})
}

// staysQuiet samples the processes for a moment, and reports whether they mostly slept. On a busy machine the screen
// also stops changing while they wait for a processor.
func (x *xServer) staysQuiet() bool {
	const samples = 10
	awake := 0
	for range samples {
		time.Sleep(20 * time.Millisecond)
		if slices.ContainsFunc(x.started, isRunnable) {
			awake++
		}
	}
	return awake <= samples/2
}

func isRunnable(process int) bool {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", process))
	return slices.ContainsFunc(threads, func(path string) bool {
		stat, _ := os.ReadFile(path)
		return bytes.Contains(stat, []byte(") R "))
	})
}

func (x *xServer) move(to image.Point) { x.do("mousemove", fmt.Sprint(to.X), fmt.Sprint(to.Y)) }

func (x *xServer) drag(from, to image.Point) {
	x.move(from)
	x.do("mousedown", "1")
	x.move(from.Add(to).Div(2))
	x.move(to)
	x.do("mouseup", "1")
}

func (x *xServer) until(what string, holds func() bool) {
	x.t.Helper()
	for end := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(end) {
			x.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (x *xServer) untilTitled(title string) {
	x.t.Helper()
	x.until("the active window is "+title, func() bool { return x.try("getactivewindow", "getwindowname") == title })
}

// screenshot reads the screen from the server's dump, which is a header, a colour map and rows of B, G, R and a spare byte.
func (x *xServer) screenshot() *image.RGBA {
	dump, err := os.ReadFile(x.screen)
	persisttest.Must(x.t, err)
	word := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	const headerSize, width, height, stride, colours, colourSize = 0, 4, 5, 12, 19, 12
	pixels := dump[word(headerSize)+word(colours)*colourSize:]
	screen := &image.RGBA{Pix: pixels, Stride: word(stride), Rect: image.Rect(0, 0, word(width), word(height))}
	for i := 0; i+3 < len(screen.Pix); i += 4 {
		screen.Pix[i], screen.Pix[i+2], screen.Pix[i+3] = screen.Pix[i+2], screen.Pix[i], 0xFF
	}
	return screen
}

// find waits for a colour to show within a part of the screen, and returns the box around its pixels.
func (x *xServer) find(what string, wanted color.NRGBA, within image.Rectangle) (found image.Rectangle) {
	x.t.Helper()
	x.until(what+" shows", func() bool {
		screen := x.screenshot()
		area := within.Intersect(screen.Rect)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for at := image.Pt(area.Min.X, y); at.X < area.Max.X; at.X++ {
				if screen.RGBAAt(at.X, at.Y) == color.RGBA(wanted) {
					found = found.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
				}
			}
		}
		return !found.Empty()
	})
	return found
}
