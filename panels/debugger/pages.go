package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// exitCache caches the exits from one machine's state, because finding them walks the whole definition.
type exitCache struct {
	key   exitKey
	exits []sim.Exit
}

type exitKey struct {
	root runtime.Machine
	// The program is part of the key because a state can inherit its timer, and editing the class does not change the definition.
	program    *runtime.Program
	definition *model.Definition
	track      model.TrackName
	state      model.StateName
}

// subject returns the machine whose graph is shown or, if that is not running, the first running machine.
func (s *Side) subject() (sim.Node, bool) {
	tree := sim.Tree(s.panel.machine())
	if len(tree) == 0 {
		return sim.Node{}, false
	}
	s.panel.graph.resolve()
	return tree[max(0, slices.IndexFunc(tree, func(n sim.Node) bool { return n.Definition() == s.panel.graph.shown.Document }))], true
}

// stoppedLines stands in for the lines about a machine that has no current state.
func (s *Side) stoppedLines() []line {
	lines := []line{{kind: title, title: "The machine has stopped"}, {kind: paragraph, title: "Restart it, or rewind to when it ran."}}
	if len(s.panel.machine().Definition().States) == 0 {
		lines = []line{{kind: title, title: "No states of its own"}}
	} else if s.panel.live.Following() {
		lines = []line{{kind: title, title: "The game stopped this machine"}, {kind: paragraph, title: "Rewind to see what it did."}}
	}
	return append(lines, s.nestedLines()...)
}

// nestedLines lists the nested widgets inside the one that is shown.
func (s *Side) nestedLines() (lines []line) {
	const maxNested = 60
	nested := sim.Nested(s.panel.machine())
	if len(nested) > 0 {
		lines = []line{{kind: heading, title: "Nested widgets"}}
	}
	for i, m := range nested {
		if i == maxNested {
			return append(lines, moreLine(len(nested)-i, "nested widget"))
		}
		name := m.InstanceName()
		lines = append(lines, line{
			icon: icons.Right, tone: palette.Purple, title: string(name), value: sim.FormatActive(m),
			tip: "Enter this widget: show its graph, blackboard and log.", onTap: func() { s.panel.Enter(name) },
		})
	}
	return lines
}

func moreLine(count int, noun string) line {
	return line{kind: paragraph, title: "And " + words.Count(count, "more "+noun) + "."}
}

// exitLines lists the exits from the subject's state, then those of each child machine that runs below it.
func (s *Side) exitLines() (lines []line) {
	subject, running := s.subject()
	if !running {
		return s.stoppedLines()
	}
	for _, n := range sim.Tree(s.panel.machine()) {
		if len(n.Address) < len(subject.Address) || !slices.Equal(n.Address[:len(subject.Address)], subject.Address) {
			continue
		}
		head := line{kind: title, title: "Exits from " + string(n.State())}
		if n.Depth > subject.Depth {
			head.title += " in " + words.FileTitle(sim.PathOf(n.Machine))
		}
		lines = append(append(lines, head), s.machineExitLines(n, n.Depth-subject.Depth)...)
	}
	return lines
}

func (s *Side) machineExitLines(n sim.Node, depth int) (lines []line) {
	const maxUnreached = 4
	if depth == len(s.exits) {
		s.exits = append(s.exits, exitCache{})
	}
	cache := &s.exits[depth]
	if key := (exitKey{s.panel.machine(), n.Program(), n.Definition(), n.TrackName(), n.State()}); key != cache.key {
		exits := sim.Routes(n)
		// List the states with no transition to them only if they are few and no child runs, or they would bury the exits.
		if unreached := sim.Unreached(n, exits); len(unreached) <= maxUnreached && !n.Child(n.State()).Running() {
			exits = append(exits, unreached...)
		}
		*cache = exitCache{key, exits}
	}
	for i, exit := range cache.exits {
		if i == maxExits {
			return append(lines, moreLine(len(cache.exits)-i, "exit"))
		}
		lines = append(lines, s.exitLine(exit))
	}
	if len(cache.exits) == 0 {
		lines = append(lines, line{kind: paragraph, title: "No transition or timer leads out of this state."})
	}
	return lines
}

func (s *Side) exitLine(exit sim.Exit) line {
	p := s.panel
	explanation, reason := exit.Status()
	l := line{
		kind: card, title: exit.Title(), detail: explanation,
		icon: icons.Healthy, tone: palette.Green, action: "Go", onAction: func() { p.Play(func(l *sim.Live) { l.TakeExit(exit) }) },
	}
	switch {
	case reason == runtime.NoTransition && exit.Transition == nil:
		l.icon, l.tone = icons.Dot, palette.Muted
	case reason != runtime.Taken:
		l.icon, l.tone = icons.Close, palette.Red
	case exit.Trigger.SelfFiring():
		l.icon, l.tone = icons.Right, palette.Amber
	case exit.Trigger == model.TriggerOnEvent:
		l.action = "Send"
	}
	if l.tone != palette.Green {
		l.action, l.onAction = "Force", func() { p.Play(func(l *sim.Live) { l.Force(exit) }) }
	}
	if p.live.Following() {
		l.action, l.onAction = "", nil // a game takes no requests from here
	}
	at := fileItem{path: sim.PathOf(exit.Machine)}
	if len(exit.Through) > 0 {
		at.item = editor.Item{Kind: editor.Transition, ID: exit.Through[len(exit.Through)-1].ID}
	} else if exit.Transition != nil {
		at.item = editor.Item{Kind: editor.Transition, ID: exit.Transition.ID}
	} else if state := exit.Definition().State(exit.To); state != nil {
		at.item = editor.Item{Kind: editor.State, ID: state.ID}
	}
	l.selected, l.onTap = at == p.selected(), func() { p.Select(at.path, at.item) }
	return l
}

func (s *Side) timeLines() []line {
	const maxBars = 12
	n, running := s.subject()
	if !running {
		return nil
	}
	stats := n.Stats().States
	if len(stats) > maxBars {
		slices.SortStableFunc(stats, func(a, b runtime.StateStats) int { return cmp.Compare(b.Time, a.Time) })
	}
	longest, path := time.Duration(1), sim.PathOf(n.Machine)
	for _, state := range stats {
		longest = max(longest, state.Time)
	}
	lines := []line{{kind: heading, title: "Time in state"}}
	for i, stat := range stats {
		if i == maxBars {
			return append(lines, moreLine(len(stats)-i, "state"))
		}
		state := n.Definition().State(stat.State)
		lines = append(lines, line{
			kind: bar, title: string(stat.State), state: state, fraction: float64(stat.Time) / float64(longest),
			value: fmt.Sprintf("%s · %d×", sim.FormatTime(stat.Time), stat.Entries), tip: "Time spent in the state, and times entered.",
			onTap: func() { s.panel.Select(path, editor.Item{Kind: editor.State, ID: state.ID}) },
		})
	}
	return lines
}

func (s *Side) machineLines() []line {
	p := s.panel
	chosen, running := s.subject()
	if !running {
		return s.stoppedLines()
	}
	var lines []line
	for _, n := range sim.Tree(p.machine()) {
		path, name := sim.PathOf(n.Machine), p.focus.Outermost().Title
		if path != "" {
			name = words.FileTitle(path)
		}
		if n.Depth == 0 && n.TrackName() != "" {
			name = string(n.TrackName()) + ": " + name
		}
		lines = append(lines, line{
			icon: icons.Dot, tone: palette.Green, title: name, value: string(n.State()), indent: min(n.Depth, 6),
			selected: slices.Equal(n.Address, chosen.Address), tip: "Show this machine's graph and exits.",
			onTap: func() { p.Select(path, editor.Item{}) },
		})
	}
	return slices.Concat(lines, s.nestedLines(), summaryLines(chosen.Machine), s.statisticLines(chosen.Machine))
}

func valueLine(name string, value any) line { return line{title: name, value: fmt.Sprint(value)} }

func summaryLines(m runtime.Machine) []line {
	playback := "none"
	if position, length := sim.Playback(m); length > 0 {
		playback = fmt.Sprintf("%.2f of %.2f s", position, length)
	}
	history := m.History()
	slices.Reverse(history)
	return []line{
		{kind: heading, title: "Summary"}, valueLine("State", m.State()), valueLine("Time in state", sim.FormatTime(m.TimeInState())),
		valueLine("Playback", playback), valueLine("Previous", model.Spell(m.Previous())),
		valueLine("History, newest first", sim.FormatList(history)),
		valueLine("Tags", sim.FormatList(m.Tags())), valueLine("Input contexts", sim.FormatList(m.InputContexts())),
	}
}

func (s *Side) statisticLines(m runtime.Machine) []line {
	stats := m.Stats()
	start, end := s.panel.live.Extent()
	return []line{
		{kind: heading, title: "Statistics"}, valueLine("Running for", sim.FormatTime(stats.Runtime)),
		valueLine("Transitions", stats.Transitions),
		valueLine("Refused requests", stats.Blocked), valueLine("States visited",
			fmt.Sprint(len(stats.States), " of ", len(m.Definition().States))),
		valueLine("Recorded", sim.FormatTime(end-start)),
	}
}

func (s *Side) poseLines() []line {
	const maxProperties = 120
	p, m := s.panel, s.panel.machine()
	if p.program() != s.propertiesProgram || m.InstanceName() != s.propertiesNested {
		s.properties, s.propertiesProgram, s.propertiesNested = p.live.Properties(), p.program(), m.InstanceName()
	}
	if len(s.properties) == 0 {
		return []line{{kind: title, title: "Nothing is animated"}, {kind: paragraph, title: "Animated properties show here."}}
	}
	p.live.Pose(&s.pose)
	lines := []line{{kind: paragraph, title: "Click a property to see what wrote it."}}
	for i, probe := range s.properties {
		if i == maxProperties {
			return append(lines, moreLine(len(s.properties)-i, "value"))
		}
		l := line{
			title: probe.String(), value: sim.FormatValue(probe.Read(m, s.pose.Looks)), selected: probe == s.inspected,
			action: "Plot", onAction: func() { p.Play(func(l *sim.Live) { l.ToggleWatch(probe) }) },
			onTap: func() {
				s.inspected = probe
				origin := p.live.OriginOf(probe.Property)
				if origin.Nested != m.InstanceName() {
					origin = sim.Origin{} // the graph shows another widget
				}
				p.Select(cmp.Or(origin.Path, p.graph.wanted), origin.Item)
			},
		}
		if p.live.Watches(probe) {
			l.action = "Hide"
		}
		lines = append(lines, l)
		if l.selected {
			lines = append(lines, line{kind: paragraph, title: p.live.OriginOf(probe.Property).String(), tone: palette.Accent})
		}
	}
	return lines
}
