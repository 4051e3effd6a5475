package model_test

import (
	"fmt"

	"wbpsm/model"
)

func ExampleDefinition() {
	def := &model.Definition{
		InitialState: "Quiet",
		States:       []*model.State{model.NewState("Quiet"), model.NewState("Ringing")},
		Transitions: []*model.Transition{{
			ToState: "Ringing",
			Trigger: model.TriggerCondition,
			Rules:   []model.Rule{{Source: model.SourceBlackboardInt, Key: "Unread", Comparison: model.Greater}},
		}},
	}
	fmt.Println(def.State("ringing").StateName)
	fmt.Println(def.Transitions[0], "when", def.Transitions[0].Rules[0])
	// Output:
	// Ringing
	// Any state → Ringing when Unread is greater than 0
}
