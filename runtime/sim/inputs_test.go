package sim

import (
	"fmt"
	"testing"

	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
)

func TestATagThatTheMachineGivesItselfIsNotAnInput(t *testing.T) {
	files := persisttest.Files{
		"A.wbpsm.json": `{"InitialState": "A", "States": [
			{"StateName": "A", "StateTags": ["Held", "Above.Held"], "TagWindows": [{"Tags": ["Timed"]}]},
			{"StateName": "B", "OnEnter": [{"Do": "AddTag", "Value": "Added"}]}],
			"Transitions": [{"FromState": "A", "ToState": "B", "BlockedTags": ["Held", "Above", "Timed", "Added", "Held.Below", "Game"]}]}`,
		"B.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A"}, {"StateName": "B"}],
			"Transitions": [{"FromState": "A", "ToState": "B", "RequiredTags": ["Held"]}]}`,
		"Both.wbpgroup.json": `{"Tracks": [{"Name": "A", "Definition": "A.wbpsm.json"},
			{"Name": "B", "Definition": "B.wbpsm.json"}]}`,
	}
	// Each track has its own tags, so only the game can give Held to B.
	for name, want := range map[string]string{"A.wbpsm.json": "[#Held.Below #Game]", "Both.wbpgroup.json": "[#Held.Below #Game #Held]"} {
		inputs := Inputs(testRunOf(t, files.Load(t, name)).machine().Program())
		equal(t, "the inputs of "+name, fmt.Sprint(xslices.Map(inputs, func(in Input) string { return in.Label })), want)
	}
}
