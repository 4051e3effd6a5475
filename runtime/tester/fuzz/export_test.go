package fuzz

import "wbpsm/model"

type Place = place

// Near returns the inputs that the transitions, timers and handlers of a place wait for.
func (a *Alphabet) Near(at Place) []*model.Step { return a.near[at].steps }
