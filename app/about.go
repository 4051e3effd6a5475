package app

import "wbpsm/app/cli"

func (w *Window) showAbout() {
	w.ask("wbpsm "+cli.Version, "An editor for the state machines behind game UI animation.\n"+
		"It follows the description of the WBP Anim State Machine plugin, and has not been run against Unreal.\n"+
		"Made with Fyne. The typeface is Inter, under the SIL Open Font License.")
}
