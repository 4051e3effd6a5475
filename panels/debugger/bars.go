package debugger

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/icons"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

// toolbars holds the two toolbars: the instances above the graph, and the playback controls above the timeline.
type toolbars struct {
	panel          *Panel
	top, instances *fyne.Container
	transport      *fyne.Container
	// floating lies over the graph with extras, the buttons that come and go. In a toolbar they could make it wrap, and move the timeline.
	floating, extras               *fyne.Container
	status                         *kit.Label
	play, live, branch, game       *kit.Button
	branches, ghost, options, plot *kit.Button
	// listed and title are the instances and the file title that the buttons were made for.
	listed []*sim.Instance
	title  string
}

func newToolbars(p *Panel) *toolbars {
	b := &toolbars{panel: p, instances: kit.LineWith(kit.Tight), status: kit.MutedLabel("").Aligned(fyne.TextAlignTrailing)}
	c, tool := &p.Commands, p.toolbar.Button
	b.options, b.game = tool("", c.Instances), tool("Game…", c.Follow)
	// The parts whose width changes come last, so that no button moves from under the pointer.
	b.top = kit.Line(b.game, tool("Add instance", c.Add), tool("Compare", c.Compare), b.options, b.instances,
		kit.Grow(kit.Sized(120, 0, b.status)))
	b.play = kit.NewButton("Pause", func() { p.Play(func(l *sim.Live) { l.SetPaused(!l.Paused()) }) }).
		WithTip("Pause or resume  P\nWhile rewound, the recorded inputs play again.")
	b.live, b.branch, b.ghost = tool("Go live", c.GoLive), tool("Branch here", c.Branch), tool("Hide ghost", c.HideGhost)
	b.branches, b.plot = tool("", c.Switch), tool("Plot…", c.Plot)
	symbol := func(icon fyne.Resource, c *command.Command) *kit.Button {
		return kit.NewIconButton(icon, c.Name+"  "+c.KeyText()+"\n"+c.Help, c.Run)
	}
	b.transport = kit.LineWith(kit.Tight+1, kit.Sized(56, 26, kit.Heading("Timeline")),
		symbol(icons.Previous, c.Previous), kit.Sized(72, 0, b.play), symbol(icons.Next, c.Next),
		kit.Sized(66, 0, b.live), b.branch, kit.Grow(), b.plot, tool("Fit", c.Fit), tool("Save as test", c.Save))
	b.extras = kit.Line(kit.Grow(), b.branches, b.ghost)
	b.floating = kit.Floating(b.extras)
	return b
}

func (b *toolbars) update() {
	live := b.panel.live
	b.status.Set(status(live))
	if b.listInstances() || b.options.SetText(optionsText(live)) {
		kit.Relayout(b.top, b.instances)
	}
	for i, instance := range b.listed {
		b.instances.Objects[i].(*kit.Button).SetState(true, instance == live.Selected())
	}
	if live.Halted() {
		b.play.SetText("Continue")
	} else {
		b.play.SetText(kit.PlayText(!live.Paused()))
	}
	b.live.SetText(live.GoLiveText())
	branches := fmt.Sprint(len(live.Branches())+1, " branches")
	if slices.Contains([]bool{
		kit.ShowIf(b.ghost, live.HasGhost()), kit.ShowIf(b.branches, len(live.Branches()) > 0), b.branches.SetText(branches),
	}, true) {
		kit.Relayout(b.floating, b.extras)
	}
}

func optionsText(live *sim.Live) string {
	switch {
	case live.Stagger() > 0:
		return fmt.Sprint(live.Stagger().Seconds(), " s apart")
	case live.Linked():
		return "Same inputs"
	}
	return "Instances"
}

// listInstances makes a button for each instance if the instances have changed, and reports whether they have.
func (b *toolbars) listInstances() bool {
	const maxInstancesWithTitle = 4
	p := b.panel
	instances, title := p.live.Instances(), words.FileTitle(p.program().Bundle().Root.Path)
	if p.live.Following() {
		title = p.live.Source()
	}
	if slices.Equal(instances, b.listed) && title == b.title {
		return false
	}
	b.listed, b.title, b.instances.Objects = slices.Clone(instances), title, nil
	for i, instance := range instances {
		text := fmt.Sprint("#", instance.Number)
		if i == 0 && len(instances) <= maxInstancesWithTitle && p.program().Bundle().Root.Path != "" {
			text = kit.Plain.Fit(title, 110) + " " + text
		}
		if i > 0 && len(instances) <= maxInstancesWithTitle && p.live.Following() {
			text = "Your edits " + text
		}
		b.instances.Objects = append(b.instances.Objects, kit.NewButton(text, func() { p.Play(func(l *sim.Live) { l.Select(instance) }) }).
			WithTip("Show this instance in the graph, the preview and the blackboard."))
	}
	b.options.SetText(optionsText(p.live))
	return true
}
