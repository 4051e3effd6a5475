package unreal_test

import (
	"fmt"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/unreal"
)

// outline gives curves as "Name: time=value ... | ...", with a bar between channels.
func outline(curves []model.Curve) string {
	var lines []string
	for _, curve := range curves {
		var channels []string
		for _, channel := range curve.FloatCurves {
			var keys []string
			for _, key := range channel.Keys {
				keys = append(keys, fmt.Sprint(key.Time, "=", key.Value))
			}
			channels = append(channels, strings.Join(keys, " "))
		}
		lines = append(lines, string(curve.Name)+": "+strings.Join(channels, "|"))
	}
	return strings.Join(lines, "; ")
}

func TestACurveKeepsAllThatUnrealStored(t *testing.T) {
	want := model.NewCurve("Glow",
		model.FloatCurve{PostInfinityExtrap: model.ExtrapolateCycle, Keys: []model.Key{
			{Value: 0.1, InterpMode: model.InterpCubic, LeaveTangent: 3},
			{Time: 1, Value: 2, TangentWeightMode: model.WeightedArrive, ArriveTangentWeight: 0.5},
		}},
		model.FloatCurve{DefaultValue: new(0.25)})
	want.AdjustHue = 30
	expectNear(t, "curves", mustImport(t, `C:\Curves\Glow.json`, fixture(t, "Glow.json")).Curves, []model.Curve{want})
}

func TestTheFormsOfCurves(t *testing.T) {
	const one, two = `{"Keys": [{"Time": 1, "Value": 5}, {"Value": 1}]}`, `{"Keys": [{"Value": 2}]}`
	for name, c := range map[string]struct {
		text, want string
		leftOut    []string
	}{
		"float":      {`{"floatCurve": ` + one + `}`, "F: 0=1 1=5", nil},
		"five":       {`{"floatCurves": [` + two + strings.Repeat(","+two, 4) + `]}`, "F: 0=2|0=2|0=2|0=2", []string{"Channel 5 of F"}},
		"JSON table": {`[{"Name": "A", "0.5": 2, "0": 1, "Note": "x"}, {"1": 1}, {"Name": "a", "1": "3"}]`, "A: 0=1 0.5=2; a_2: 1=3", []string{"column Note", "Row 2", "named a_2"}},
		"dump, by properties": {
			`[{"Type": "CurveLinearColor", "Name": "C", "Properties": {"FloatCurves[1]": ` + one + `, "FloatCurves[3]": ` + two + `},
				"FloatCurves": [` + one + `,` + two + `, null, null]}]`, "C: |0=1 1=5||0=2", nil,
		},
		"dump, by list": {
			`[{"Type": "CurveLinearColor", "Name": "C", "FloatCurves": [` + two + `, null]}, {"Type": "SoundCue", "Name": "Ding"}]`,
			"C: 0=2", []string{"C lacks a channel", "Ding (SoundCue)"},
		},
		"dump of a table": {`[{"Type": "CurveTable", "Name": "T", "Rows": {"A": ` + one + `, "None": ` + two + `}}]`, "A: 0=1 1=5; Curve: 0=2", []string{"None is named Curve"}},
		"asset as text": {
			"Begin Object Class=/Script/Engine.CurveLinearColor Name=\"C\"\n FloatCurves(1)=(Keys=((),(Time=0.5,Value=-1.0)))\n FloatCurves(2)=(PostInfinityExtrap=RCCE_Cycle)\nEnd Object",
			"C: 0=0 1=1|0=0 0.5=-1|0=0 1=1|0=1 1=1", nil,
		},
		"copied keys": {`Begin Object Class=/Script/CurveEditor.CurveEditorCopyBuffer Name="B"
			Begin Object Class=/Script/CurveEditor.CurveEditorCopyableCurveKeys Name="K"
			End Object
			Begin Object Name="K"
				KeyPositions(1)=(InputValue=0.5,OutputValue=4)
				KeyAttributes(0)=(bHasInterpMode=True,InterpMode=RCIM_Cubic)
				ShortDisplayName="G"
			End Object
			TimeOffset=0.25
			End Object`, "F: |0.25=0 0.75=4", nil},
		"ragged rows":       {"1,1,2\n7\n0,3\n", "F: 0=3 1=1|1=2", []string{"Line 2", "Line 3 has no G"}},
		"long rows":         {"0,1,2,3,4,5\n", "F: 0=1|0=2|0=3|0=4", []string{"Column 6"}},
		"named columns":     {"Alpha,Time (s),Note,Red\n1,0,start,0.5\n0,1,end,2\n", "F: 0=0.5 1=2|||0=1 1=0", []string{`column "Note"`}},
		"an untidy table":   {"Name,0,1,2\nA,1,,3\nB,1\n,1,2,3\na,4,5,6\n", "A: 0=1 2=3", []string{"A has no value at 1", `Line 3 ("B")`, "no name", `Line 5 ("a")`}},
		"numbers as names":  {",0,1\n7,1,2\n", "7: 0=1 1=2", nil},
		"a western table":   {"Name;0;0,5\nH\xF6he;1;2\n", "Höhe: 0=1 0.5=2", []string{"Windows-1252"}},
		"a table of a time": {"Name,0\nA,0.125\nB,2\n", "A: 0=0.125; B: 0=2", nil},
	} {
		t.Run(name, func(t *testing.T) {
			imported := mustImport(t, "F.txt", c.text)
			expectNear(t, "curves", outline(imported.Curves), c.want)
			expectLeftOut(t, imported, c.leftOut...)
		})
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	for _, text := range []string{
		"0,0.5,-1\n0.25,1200.5,0.125\n",
		"Time,R,G\n0,0.5,-1\n\n,,\n0.25,1200.5,0.125\n,,\n",
		"Zeit;Rot;Grün\n0;0,5;-1\n0,25;1200,5;0,125\n",
		"0;0,500;-1,000\n0,250;1.200,500;0,125\n",
		"0;0.5;-1\n0.25;1200.5;0.125\n",
		"sep=;\n0;0,5;−1\n0,25;1\u00A0200,5;0,125\n",
		"0\t0,5\t-1\n0,25\t1200,5\t0,125\n",
		"\"0\",\"0,5\",\"-1\"\n\"0,25\",\"1200,5\",\"0,125\"\n",
		"0, 50%, -1\n0.25, \"1,200.5\", 1.25E-01\n",
		"\n,t,x,y,,\n,0,0.5,-1,,\n,0.25,1200.5,0.125,,\n",
		"Fade curve\n\nTime,R,G\n0.25,1200.5,0.125\nTime,R,G\n0,0.5,-1",
	} {
		expectNear(t, text, outline(mustImport(t, "F.csv", text).Curves), "F: 0=0.5 0.25=1200.5|0=-1 0.25=0.125")
	}
}

func TestACurveFromTheClipboardGetsAName(t *testing.T) {
	expectNear(t, "curves", outline(mustImport(t, unreal.Clipboard, "0\t1").Curves), "Curve: 0=1")
}

func TestCurvesOfSeveralFilesKeepApart(t *testing.T) {
	all := mustImport(t, "A.csv", "0,1")
	same, other := all.Add(mustImport(t, "A.csv", "0,1").Curves), all.Add(mustImport(t, "a.csv", "0,2").Curves)
	expectNear(t, "curves", outline(all.Curves), "A: 0=1; a_2: 0=2")
	expectNear(t, "sentences", []int{len(same), len(other)}, []int{0, 1})

	merged, replaced := unreal.MergeCurves(all.Curves, mustImport(t, "T.csv", "---,0\nA,1\nA_2,3\nB,4").Curves)
	expectNear(t, "merged", outline(merged), "A: 0=1; A_2: 0=3; B: 0=4")
	expectNear(t, "replaced", replaced, []string{"the curve a_2"})
	expectNear(t, "the old list", outline(all.Curves), "A: 0=1; a_2: 0=2")
}
