package tester

import (
	"slices"

	"wbpsm/model"
)

// Verdict is a claim beside what happened.
type Verdict struct {
	Claim
	// Actual is "" if the claim holds. Why may explain it.
	Actual, Why string
}

// Verdicts returns what a step expects. If it has a failure, each claim that does not hold tells what happened instead.
func Verdicts(step *model.Step, failure *Failure) (verdicts []Verdict) {
	expect := step.Expect
	var actual []Claim
	if failure != nil && len(failure.Mismatches) > 0 {
		expect, actual = expectationOf(step), Claims(Observe(failure.Report))
	}
	for _, claim := range Claims(expect) {
		verdict := Verdict{Claim: claim}
		if actual != nil {
			verdict.judge(failure, actual)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

func (v *Verdict) judge(failure *Failure, actual []Claim) {
	at := slices.IndexFunc(failure.Mismatches, func(m Mismatch) bool { return v.Is(m.Path) || m.Missing && v.Path.Within(m.Path) })
	if at < 0 {
		return
	}
	v.Actual = "not there"
	if same := slices.IndexFunc(actual, func(c Claim) bool { return c.Is(v.Path) }); same >= 0 {
		v.Actual = actual[same].Value
	}
	if v.Actual == v.Value {
		v.Actual = failure.Mismatches[at].String() // it differs in more than the words show
	}
	if failure.Report.Blocked != "" && slices.Contains([]model.Path{"Blocked", "State", "Active"}, v.Path) {
		v.Why = failure.Report.refusal
	}
}

// Summary says in one line what went wrong first in a step.
func (f *Failure) Summary(step *model.Step) string {
	if len(f.Problems) == 0 {
		for _, v := range Verdicts(step, f) {
			if v.Actual != "" {
				return v.Lead + " " + v.Actual + ", not " + v.Value
			}
		}
	}
	return f.Lines()[0]
}
