package c_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"wbpsm/model"
	"wbpsm/runtime/tester"
)

// leftOut holds the fields of the Go engine's reports that wbpsm-play does not print.
var leftOut = []string{"Events", "Bounds", "Message", "Cycle"}

var withoutEmptyFields = strings.NewReplacer(`"Message":"",`, "", `"Cycle":[],`, "")

type (
	object = map[string]jsontext.Value
	pose   = map[model.PartName]tester.PartReport
)

// line is what the Go engine has for a line of wbpsm-play. The pose, if there is one, is kept apart from the other fields.
type line struct {
	fields any
	pose   pose
}

// differ compares JSON values. Its methods describe the first place at which two differ, or return "".
type differ struct {
	t *testing.T
	// equalParts saves most of the work, since few parts change from one report to the next.
	equalParts map[partPair]bool
}

type partPair struct {
	inC  string
	inGo tester.PartReport
}

func decode[T any](t *testing.T, text jsontext.Value) (value T) {
	if err := strictjson.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func (d differ) encode(value any) jsontext.Value {
	text, err := json.Marshal(value)
	must(d.t, err)
	return text
}

func (d differ) values(inC, inGo jsontext.Value) string {
	if bytes.Equal(inC, inGo) {
		return ""
	}
	switch kind := inGo.Kind(); {
	case kind != inC.Kind():
	case kind == '{':
		return d.objects(decode[object](d.t, inC), decode[object](d.t, inGo))
	case kind == '[':
		got, want := decode[[]jsontext.Value](d.t, inC), decode[[]jsontext.Value](d.t, inGo)
		if slices.EqualFunc(got, want, func(a, b jsontext.Value) bool { return d.values(a, b) == "" }) {
			return ""
		}
	case kind == '"' && decode[string](d.t, inC) == decode[string](d.t, inGo):
		return ""
	case kind == '0':
		got, _ := strconv.ParseFloat(string(inC), 64)
		want, _ := strconv.ParseFloat(string(inGo), 64)
		// Beyond a billion, a float has too few digits for the usual tolerance.
		if math.Abs(got-want) <= max(0.0001, math.Abs(want)*1e-13) {
			return ""
		}
	}
	return fmt.Sprintf(" is %s in C and %s in Go", inC, inGo)
}

func (d differ) objects(inC, inGo object) string {
	for key := range inC {
		if inGo[key] == nil {
			return "." + key + " is only in C"
		}
	}
	for key, want := range inGo {
		if inC[key] == nil && slices.Contains(leftOut, key) {
			continue
		}
		if found := d.values(inC[key], want); found != "" {
			return "." + key + found
		}
	}
	return ""
}

func (d differ) poses(inC object, inGo pose) string {
	if len(inC) != len(inGo) {
		return fmt.Sprintf(".Pose has %v in C and %v in Go", slices.Sorted(maps.Keys(inC)), slices.Sorted(maps.Keys(inGo)))
	}
	for name, part := range inGo {
		if pair := (partPair{string(inC[string(name)]), part}); !d.equalParts[pair] {
			if found := d.values(inC[string(name)], d.encode(part)); found != "" {
				return ".Pose." + string(name) + found
			}
			d.equalParts[pair] = true
		}
	}
	return ""
}

func (d differ) lines(printed string, want line) string {
	text := d.encode(want.fields)
	// Most events differ only by the two fields that are left out.
	if printed == withoutEmptyFields.Replace(string(text))+"\n" {
		return ""
	}
	inC, inGo := decode[object](d.t, jsontext.Value(printed)), decode[object](d.t, text)
	if want.pose != nil {
		if found := d.poses(decode[object](d.t, inC["Pose"]), want.pose); found != "" {
			return found
		}
		inGo["Pose"] = inC["Pose"]
	}
	return d.objects(inC, inGo)
}

// compareLines checks that wbpsm-play has printed the Go engine's reports and events, and has exited with a status.
func compareLines(t *testing.T, played result, want []line, status int) {
	t.Helper()
	if played.status != status {
		t.Errorf("wbpsm-play exited with %d, not %d:\n%s", played.status, status, played.errors)
	}
	lines, d := slices.Collect(strings.Lines(played.output)), differ{t, map[partPair]bool{}}
	for i, printed := range lines[:min(len(lines), len(want))] {
		if found := d.lines(printed, want[i]); found != "" {
			for _, earlier := range lines[max(0, i-6):i] {
				t.Logf("%.400s", earlier)
			}
			t.Fatalf("line %d: %s\nC:  %.400s\nGo: %.400s", i+1, found, printed, d.encode(want[i].fields))
		}
	}
	if len(lines) != len(want) {
		t.Fatalf("wbpsm-play printed %d lines, and the Go engine has %d", len(lines), len(want))
	}
}
