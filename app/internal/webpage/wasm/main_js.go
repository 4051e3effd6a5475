// The web player connects package player to the script of an exported page. `make web-player` compiles it to WebAssembly.
package main

import (
	"runtime/debug"
	"sync"
	"syscall/js"
	"time"
	"unsafe"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

func main() {
	// There is one thread, so each collection takes time from a frame. The heap is small, and can grow instead. While the page opens,
	// nothing is collected.
	debug.SetGCPercent(-1)
	js.Global().Set("startPlayer", js.FuncOf(func(_ js.Value, args []js.Value) any { return start(args[0], args[1]) }))
	select {}
}

var startCollecting = sync.OnceFunc(func() { debug.SetGCPercent(400) })

// start returns the object through which the script drives a player, or one with an error.
func start(content, fontFiles js.Value) map[string]any {
	var fonts [][]byte
	for i := range fontFiles.Length() {
		fonts = append(fonts, fromJS(fontFiles.Index(i)))
	}
	p, err := player.New(fromJS(content), fonts)
	if err != nil {
		return failure(err)
	}
	return map[string]any{
		"inter":  []any{toJS(typeset.InterRegularData), toJS(typeset.InterSemiBoldData)},
		"handle": js.FuncOf(func(_ js.Value, args []js.Value) any { return handle(p, args[0], args[1]) }),
		"frame": js.FuncOf(func(_ js.Value, args []js.Value) any {
			frame := p.Frame(toDuration(args[0]))
			if frame.Panel != nil {
				startCollecting()
			}
			return []any{toJS(frame.Stage), toJS(frame.Graph), toJS(frame.Panel), float64(frame.Wait) / float64(time.Millisecond)}
		}),
	}
}

func handle(p *player.Player, now, in js.Value) map[string]any {
	used, err := p.Handle(toDuration(now), player.Input{
		Kind: player.InputKind(in.Get("Kind").String()), At: geom.Pt(in.Get("X").Float(), in.Get("Y").Float()),
		Touch: in.Get("Touch").Bool(), Shift: in.Get("Shift").Bool(),
		Name: in.Get("Name").String(), Text: in.Get("Text").String(), Number: in.Get("Number").Float(),
	})
	if err != nil {
		return failure(err)
	}
	return map[string]any{"used": used}
}

func failure(err error) map[string]any { return map[string]any{"error": err.Error()} }

func toDuration(milliseconds js.Value) time.Duration {
	return time.Duration(milliseconds.Float() * float64(time.Millisecond))
}

func fromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

var uint8Array = js.Global().Get("Uint8Array")

// toJS returns the bytes of a list as a Uint8Array, or null for nil.
func toJS[T byte | float32](list []T) js.Value {
	if list == nil {
		return js.Null()
	}
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(T(0))))
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
