package export

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// writePluginSection ends a contract with everything that matters only to a game that uses the third-party plugin.
func writePluginSection(page *markdown, machines family.Family, names map[*model.File]exportName, titles map[*model.File]string) {
	if len(machines) == 0 {
		return
	}
	page.heading(2, "Only if you use the third-party plugin")
	page.paragraph("This section is about WBP Anim State Machine. With wbpsm's own Unreal plugin or C runtime, none of it applies.")
	for _, m := range machines {
		page.section(3, "The enum of "+titles[m.File], enumTable(m))
		page.paragraph("The enum is E" + names[m.File].enum + ".")
		page.optionalSection(3, "What the third-party plugin lacks of "+titles[m.File], pluginGapsTable(m))
	}
	converted := xslices.Map(machines, func(m *family.Machine) *family.Machine { return withPluginCurves(m, &Result{}) })
	page.optionalSection(3, "Curves that are exported for the third-party plugin", curvesTable(converted))
}

func enumTable(m *family.Machine) *table {
	t := newTable("State", "Enum entry")
	for i, entry := range enumEntries(m.States) {
		t.add(model.Spell(m.States[i].StateName), entry)
	}
	return t
}

func pluginGapsTable(m *family.Machine) *table {
	var plugin Result
	forPlugin(m, &plugin)
	notes := newTable("What its JSON lacks")
	if slices.ContainsFunc(m.Transitions, func(t *model.Transition) bool { return t.BlendTime > 0 }) {
		notes.add("The third-party plugin only signals a blend. The widget must play the blend when the transition begins.")
	}
	for _, loss := range plugin.Losses {
		notes.add(loss.Reason)
	}
	for _, note := range plugin.Notes {
		notes.add(note)
	}
	return notes
}
