package effects

import (
	"testing"

	"wbpsm/model"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/sim"
)

func TestEachEffectShowsItsAnswerAndItsPlays(t *testing.T) {
	b := pt.NewBench(t, persisttest.Definition(t, `{"InitialState": "Idle",
		"Widget": {"Root": {}, "EffectBanks": [
			{"Name": "Base", "Rows": [{"EffectTag": "Hit.Hard", "Cue": "Crack"}]}, {"Name": "Cave", "Priority": 1, "Rows": [{"EffectTag": "Hit", "Cue": "Echo"}]}]},
		"States": [{"StateName": "Idle"}, {"StateName": "Struck", "ReEnterPolicy": "Restart", "CurveAtlasDuration": 1,
			"Notifies": [{"Kind": "Effect", "Tag": "Hit.Hard"}], "TagWindows": [{"Start": 0.5, "End": 1, "EffectTag": "Dust"}]}]}`))
	p := New(b)
	b.Mount(p.View, p.Update)
	b.Expect("Hit.Hard", "Echo · Cave › Hit", "Dust", "No row answers it")
	b.ExpectNo("×")

	b.Give(model.Step{TargetState: "Struck"})
	b.Give(model.Step{TargetState: "Struck"})
	b.Expect("2×")
	b.Play((*sim.Live).Restart)
	b.ExpectNo("×")

	b.Tap("Hit.Hard")
	pt.Equal(t, "the row shown", b.Revealed[0], "Widget.EffectBanks[1].Rows[0].Cue")
	b.Tap("Dust")
	pt.Equal(t, "the row added", b.Definition().Widget.EffectBanks[0].Rows[1], model.EffectRow{EffectTag: "Dust"})
	b.ExpectNo("No row answers it")
}

func TestAMachineWithoutEffectsNeedsNoPanel(t *testing.T) {
	b := pt.NewBench(t, persisttest.Definition(t, `{"InitialState": "Idle", "States": [{"StateName": "Idle", "Notifies": [{"Tag": "Not.An.Effect"}]}]}`))
	p := New(b)
	b.Mount(p.View, p.Update)
	pt.Equal(t, "empty", p.Empty(), true)
}
