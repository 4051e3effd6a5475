package replay

import (
	"slices"
	"strings"
	"testing"
	"time"

	"wbpsm/model/xslices"
	rt "wbpsm/runtime/replay/replaytest"
)

func read(t testing.TB, r *Reader, text string) (kinds []Kind, now time.Duration) {
	t.Helper()
	if _, err := r.Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
	batch := r.Take()
	return xslices.Map(batch.Calls, func(c *Call) Kind { return c.Do }), batch.Time
}

func TestACallIsTakenOnlyOnceAllOfItHasArrived(t *testing.T) {
	r := &Reader{}
	read(t, r, rt.Start(1))
	text := rt.Shuts(3)
	for i := range len(text) - 1 {
		if kinds, now := read(t, r, text[i:i+1]); len(kinds) > 0 || now != 0 {
			t.Fatalf("after %d bytes it gave %v at %v", i+1, kinds, now)
		}
	}
	if kinds, now := read(t, r, "\n"); !slices.Equal(kinds, []Kind{Advance}) || now != 3*time.Second {
		t.Errorf("it gave %v at %v", kinds, now)
	}
}

func polledFrame(at float64, answer string) string {
	asked := `{"Do":"Condition","Name":"MayOpen","Value":` + answer + "}\n"
	return rt.Call("Settle", at-1, "") + asked + rt.Call("Advance", at, "") + asked + rt.Tick(at)
}

func TestFramesMakeNoCallsUntilAnAnswerChanges(t *testing.T) {
	r := &Reader{}
	read(t, r, rt.Start(1)+polledFrame(1, "false"))
	if kinds, now := read(t, r, polledFrame(2, "false")+polledFrame(3, "false")+rt.Tick(4)); len(kinds) > 0 || now != 4*time.Second {
		t.Errorf("the same answers gave %v at %v", kinds, now)
	}
	if kinds, _ := read(t, r, polledFrame(5, "true")); !slices.Equal(kinds, []Kind{Settle}) {
		t.Errorf("a new answer gave %v", kinds)
	}
}

func TestAFileFromATextEditorIsRead(t *testing.T) {
	r := &Reader{}
	read(t, r, "\uFEFF"+strings.ReplaceAll(rt.Start(1), "\n", "\r\n\r\n")+` { "Time": 5 }`)
	if err := r.Finish(); err != nil || r.Take().Time != 5 {
		t.Errorf("the last line was not read: %v", err)
	}
}

func TestABadRecordingGivesItsFileLineAndCause(t *testing.T) {
	start := rt.Start(1)
	for text, want := range map[string]string{
		"":                                `1: this is not a game's recording`,
		"{\n\"States\": []}\n":            `1: this is not a game's recording`,
		rt.Tick(1):                        `1: this is not a game's recording`,
		start + "{\"Time\":\n":            `5: the line is not a JSON object`,
		start + `{"Time":"soon"}` + "\n":  `5: Time cannot be this string`,
		start + "{}\n":                    `5: the line has no Time`,
		start + rt.Tick(2) + rt.Tick(1):   `6: the Time 1000000000 is not between`,
		start + `{"Do":"entered"}` + "\n": `5: "entered" is nothing that a game can do`,
		strings.Replace(start, `"Time":0`, `"Time":0.5`, 1): `1: Time cannot be this number 0.5`,
		start + start:                 `5: a second recording begins here`,
		start + rt.Entered("Open"):    `5: this Entered follows no call`,
		start + rt.Call("Fly", 0, ""): `5: "Fly" is nothing that a game can do`,
		start + rt.Call("Set", 0, `"Name":"A","Type":"Int","Value":"x"`): `5: the Value is not of the Type Int`,
		start + rt.Call("Pointer", 0, `"Name":"Poke"`):                   `5: "Poke" is not a pointer event`,
		start + rt.Call("RestoreSnapshot", 0, ""):                        `5: the Snapshot is missing`,
		start + rt.Call("Reload", 0, `"Pack":"new"`):                     `5: the Pack "new" is not a hash`,
		start + rt.Call("Destroy", 0, "") + rt.Tick(1):                   `6: the recording goes on after its Destroy`,
		start + strings.Repeat("x", MaxLineSize+1):                       `5: the line is longer than the limit of 4 MB`,
		strings.Replace(start, `"Version":1`, `"Version":2`, 1):          `1: the recording is of format version 2`,
	} {
		r := &Reader{Path: "Door.wbprec"}
		_, err := r.Write([]byte(text))
		if err == nil {
			err = r.Finish()
		}
		if err == nil || !strings.HasPrefix(err.Error(), "Door.wbprec:"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
