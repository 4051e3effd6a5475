package app

import "wbpsm/runtime/session"

// updateAnimateTab updates the Animate tab, and fills the side panes with what animating needs. The focus is empty when the tab is left.
func (w *Window) updateAnimateTab(focus session.Focus, change session.Change) {
	w.motion.Update(focus, change)
	d, hasStage := &w.docks, w.motion.HasStage()
	// The stage shows the widget already, so the inspector takes the preview's room, and needs less width.
	d.preview.SetEmpty(hasStage)
	d.motions.SetEmpty(!hasStage)
	d.right.Narrow(hasStage)
	// The blackboard does not affect the stage, so the lists of states and parts take its room.
	d.lists.SetEmpty(!w.motion.HasLists())
	w.showBlackboard()
}

// showBlackboard shows the blackboard's pane if a machine runs, and the Animate tab does not need the room.
func (w *Window) showBlackboard() {
	w.docks.blackboard.SetEmpty(w.motion.HasLists() || w.current == nil || w.current.IsAsset() && len(w.parents) == 0)
}
