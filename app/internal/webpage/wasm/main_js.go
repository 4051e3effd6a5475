// The web player connects package player to the script of an exported page. `make web-player` compiles it to WebAssembly.
package main

import (
	"encoding/json"
	"runtime/debug"
	"syscall/js"
	"time"
	"unsafe"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/runtime/widget/typeset"
)

func main() {
	// There is one thread, so each collection takes time from a frame. The heap is small, and can grow instead.
	debug.SetGCPercent(400)
	js.Global().Set("startPlayer", js.FuncOf(func(_ js.Value, args []js.Value) any { return start(args[0], args[1]) }))
	select {}
}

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
	about, err := json.Marshal(p.About())
	if err != nil {
		return failure(err)
	}
	return map[string]any{
		"about":  toJS(about),
		"inter":  []any{toJS(typeset.InterRegularData), toJS(typeset.InterSemiBoldData)},
		"handle": js.FuncOf(func(_ js.Value, args []js.Value) any { return handle(p, args[0], args[1]) }),
		"frame": js.FuncOf(func(_ js.Value, args []js.Value) any {
			frame := p.Frame(toDuration(args[0]))
			return []any{toJS(frame.Stage), toJS(frame.Graph), toJS(frame.Panel), float64(frame.Wait) / float64(time.Millisecond)}
		}),
	}
}

func handle(p *player.Player, now, text js.Value) map[string]any {
	var input player.Input
	if err := json.Unmarshal([]byte(text.String()), &input); err != nil {
		return failure(err)
	}
	used, err := p.Handle(toDuration(now), input)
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
