package webpage_test

import (
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

// showcase returns the example's machine that has the most parts.
func showcase(b *testing.B) (largest string) {
	paths, err := persist.Find("../../../examples/main-menu")
	persisttest.Must(b, err)
	most := 0
	for _, path := range paths {
		bundle, err := persist.Load(path)
		persisttest.Must(b, err)
		kind, parts := bundle.Root.Document.FileKind(), len(bundle.Root.PartTree().Parts)
		if (kind == model.DefinitionFile || kind == model.GroupFile) && parts > most {
			largest, most = path, parts
		}
	}
	return largest
}

// threadTimes returns the CPU time of the page's main thread so far, in all and in scripts, in milliseconds.
func (b *browser) threadTimes() (all, script float64) {
	type metric struct {
		Name  string
		Value float64
	}
	times := map[string]float64{}
	for _, m := range call[struct{ Metrics []metric }](b, "Performance.getMetrics", nil).Metrics {
		times[m.Name] = 1000 * m.Value
	}
	return times["ThreadTime"], times["ScriptDuration"]
}

// BenchmarkShowcase opens the showcase's page in a new Chromium without a GPU, and plays its tests and timelines for two seconds each.
// Then the mouse wanders over it. It reports the page's size; the time from opening it until the browser has finished a frame in which
// the stage is painted, and then one with the graph too; and the script of a frame.
func BenchmarkShowcase(b *testing.B) {
	for b.Loop() {
		tab := startBrowser(b)
		page := exportPage(b, showcase(b))
		text := persisttest.Content(b, page)
		withoutArt := regexp.MustCompile(`class="(image|font)">[^<]*`).ReplaceAllString(text, "")
		b.ReportMetric(float64(len(text))/1e6, "MB")
		b.ReportMetric(float64(len(withoutArt))/1e6, "MB-without-art")

		tab.beforeEachPage(`
			var painted = {}, frameTimes = [], request = requestAnimationFrame
			requestAnimationFrame = (draw) => request((time) => {
				const start = performance.now()
				draw(time)
				frameTimes.push(performance.now() - start)
			})
			// Painting a canvas starts by filling it. A message that is sent then arrives when the browser has finished that frame.
			const fillRect = CanvasRenderingContext2D.prototype.fillRect
			CanvasRenderingContext2D.prototype.fillRect = function (...rect) {
				if (this.canvas.id) painted[this.canvas.id] ??= new Promise((done) => {
					const channel = new MessageChannel()
					channel.port1.onmessage = () => done(performance.now())
					channel.port2.postMessage(0)
				})
				if (painted.stage && painted.graph) CanvasRenderingContext2D.prototype.fillRect = fillRect
				fillRect.apply(this, rect)
			}`)
		tab.do("Performance.enable", object{"timeDomain": "threadTicks"})
		tab.open(page)
		opening, before := tab.threadTimes()
		b.ReportMetric(evaluate[float64](tab, `frameTimes = [], painted.stage`), "ms-to-play")
		b.ReportMetric(evaluate[float64](tab, `painted.graph`), "ms-to-graph")
		b.ReportMetric(opening, "CPU-ms-to-graph")

		for i := range tab.texts(".script") {
			evaluate[bool](tab, `byId("scripts").children[%d].click(), true`, i)
			time.Sleep(2 * time.Second)
		}
		stage := tab.find("#stage", "")
		for i := range 120 {
			at := stage.Center().Add(geom.Pt(0.45*stage.Width()*math.Sin(float64(i)/11), 0.4*stage.Height()*math.Sin(float64(i)/7)))
			tab.do("Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": at.X, "y": at.Y})
		}
		frames := slices.Sorted(slices.Values(evaluate[[]float64](tab, `frameTimes`)))
		_, after := tab.threadTimes()
		b.ReportMetric(frames[len(frames)/2], "median-ms/frame")
		b.ReportMetric(frames[len(frames)*95/100], "p95-ms/frame")
		b.ReportMetric((after-before)/float64(len(frames)), "CPU-ms/frame")
	}
	b.ReportMetric(0, "ns/op")
}
