package c_test

import (
	"debug/elf"
	"fmt"
	"math"
	"os"
	"os/exec"
	goruntime "runtime"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/presets"
	"wbpsm/runtime"
)

const (
	frame = time.Second / 60
	// These are the same as in bench/main.c.
	buttonCount, frameCount, roundCount = 10_000, 4, 5
)

// timeGoButtons returns the nanoseconds that the Go engine takes to tick and pose a button in mid-hover.
func timeGoButtons(b *testing.B, program *runtime.Program) float64 {
	buttons, fastest := make([]runtime.Machine, buttonCount), math.Inf(1)
	var pose runtime.Pose
	for range roundCount {
		for i := range buttons {
			buttons[i] = runtime.Start(program)
			buttons[i].Pointer(model.PointerEnter)
		}
		goruntime.GC()
		began := time.Now()
		for range frameCount {
			for _, m := range buttons {
				must(b, m.Tick(frame))
				m.Pose(&pose)
			}
		}
		fastest = min(fastest, float64(time.Since(began))/frameCount/buttonCount)
	}
	return fastest
}

// BenchmarkButtonsInBothEngines ticks and poses 10,000 buttons in mid-hover, and then, in C, at rest.
func BenchmarkButtonsInBothEngines(b *testing.B) {
	def, err := presets.Load("Button")
	must(b, err)
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	must(b, err)
	object, err := build("fast.o", "src/*.c", "-O2", "-c")
	must(b, err)
	bench, err := build("wbpsm-bench.exe", "bench/*.c", "-O2", object, "-lm")
	path := write(b, b.TempDir(), "Button.wbpack", packOf(b, program.Bundle(), false))
	inC, inGo, atRest := math.Inf(1), math.Inf(1), math.Inf(1)
	for b.Loop() {
		var hovering, resting float64
		timed := run(b, func() (string, error) { return bench, err }, path)
		if _, err := fmt.Sscan(timed.output, &hovering, &resting); err != nil {
			b.Fatal(timed.errors)
		}
		inC, inGo, atRest = min(inC, hovering), min(inGo, timeGoButtons(b, program)), min(atRest, resting)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(inC, "ns/C-button")
	b.ReportMetric(inGo, "ns/Go-button")
	b.ReportMetric(inC/inGo, "C/Go")
	b.ReportMetric(inC*buttonCount/float64(frame), "frames/10000-C-buttons")
	b.ReportMetric(atRest, "ns/idle-C-button")
}

// BenchmarkStrippedSize measures the runtime as a shared library, which has all that a game could link and the tables that it needs.
// Where the library is an ELF file, it also reports the code and data without the tables for linking and unwinding.
func BenchmarkStrippedSize(b *testing.B) {
	library, err := build("small.so", "src/*.c", "-Os", "-shared", "-fPIC", "-fvisibility=hidden",
		`-DWBPSM_API=__attribute__((visibility("default")))`, "-lm")
	must(b, err)
	for b.Loop() {
		must(b, exec.Command("strip", "-x", library).Run())
	}
	info, err := os.Stat(library)
	must(b, err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(info.Size())/1000, "kB/library")
	if file, err := elf.Open(library); err == nil {
		defer func() { must(b, file.Close()) }()
		size := file.Section(".text").Size + file.Section(".rodata").Size + file.Section(".data.rel.ro").Size
		b.ReportMetric(float64(size)/1000, "kB/code-and-data")
	}
}
