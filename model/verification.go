package model

// Response is what a binding promises the player.
type Response struct {
	// Verification reports the input if it takes longer than this to show. Zero sets no limit.
	ResponseBudget Seconds `label:"Must show within" is:"extension"`
}

// AcceptedFinding marks a finding of verification as intended.
type AcceptedFinding struct {
	// The kind of finding, such as pop.
	Check Label
	// The state that the finding is about.
	State StateName
	// The state at the other end, for a finding about a change of state.
	OtherState StateName
	// What tells the finding from others of its kind there: a trigger, an input or a property.
	Subject string
	// Why it is meant to be so.
	Note string `is:"multiline"`

	Extra *Extra
}
