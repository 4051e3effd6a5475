// Package proposal designs a first state machine for an existing widget, from the names of its animations and from its buttons.
//
// A resting state is one in which the machine stays while its inputs do not change, such as Idle, Hover or Disabled. The pointer,
// focus and the game only write blackboard keys. Each resting state is entered from any state as soon as its rules hold, and the
// rules of different states never hold together. The machine therefore ends in the right state whatever the order of its inputs.
package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// Proposal is a machine for a widget.
type Proposal struct {
	Definition *model.Definition
	// Summary has a sentence for each state, or for each group of similar states.
	Summary []string
	// LeftOut has a sentence for each reason why there are fewer states than the widget's buttons and animations could have.
	LeftOut []string
	// Buttons holds every button of the widget. It is empty if the widget reacts as one button.
	Buttons []Button
}

const (
	blendTime model.Seconds = 0.12
	// returningTag is held while an animation such as Unhover plays. It blocks only the transition to Idle.
	returningTag model.Tag = "UI.Returning"
)

type builder struct {
	tree *model.PartTree
	def  *model.Definition
	// layout is the widget at rest.
	layout           *widget.Layout
	summary, leftOut []string
	// whole stands for the widget itself. buttons holds only whole if the widget reacts as one button.
	whole   *button
	buttons []*button
	// requested holds the clips that play only on request.
	requested []*model.Clip
	idle      *model.State
	// nextRow is the first free row of the graph.
	nextRow int
}

// For proposes a machine for the widget in a file. owner is the reference by which the machine refers to that file. On a large
// screen, the machine reacts to only some of the buttons.
func For(file *model.File, owner model.Reference) (Proposal, error) {
	b, err := newBuilder(file, owner)
	if err != nil {
		return Proposal{}, err
	}
	buttons, err := b.keepButtons(b.suggestedButtons())
	b.explainSuggestion(buttons)
	return b.build(buttons), err
}

// ForButtons is like [For], but the machine reacts to exactly the named buttons.
func ForButtons(file *model.File, owner model.Reference, names []model.PartName) (Proposal, error) {
	b, err := newBuilder(file, owner)
	if err != nil {
		return Proposal{}, err
	}
	buttons, err := b.keepButtons(names)
	if err != nil {
		return Proposal{}, err
	}
	return b.build(buttons), nil
}

func newBuilder(file *model.File, owner model.Reference) (*builder, error) {
	tree := file.PartTree()
	if tree.Widget == nil || tree.Err != nil {
		return nil, cmp.Or(tree.Err, fmt.Errorf("this is %s; expected a widget", file.Document.FileKind().Phrase()))
	}
	b := &builder{
		tree: tree, layout: widget.Place(tree, nil, geom.Identity), whole: &button{clips: map[purpose]*model.Clip{}},
		def: &model.Definition{OwnerWidgetClass: owner, UnanimatedProperties: model.UnanimatedRest},
	}
	b.assignClips(splitName(words.FileTitle(file.Path)))
	return b, nil
}

func (b *builder) build(buttons []Button) Proposal {
	b.addLifeCycle()
	b.addRestingStates()
	b.addRequestedStates()
	for _, state := range b.def.States {
		if state.StateName != b.def.InitialState {
			b.holdEnd(state, b.whole.clips[intro])
		}
	}
	return Proposal{Definition: edit.WithIDs(b.def, &model.Definition{}), Summary: b.summary, LeftOut: b.leftOut, Buttons: buttons}
}

// clipsWithTracks returns the widget's clips, without the empty ones that Unreal's + Animation button leaves behind.
func (b *builder) clipsWithTracks() (clips []model.Clip) {
	var empty []string
	for _, clip := range b.tree.Widget.Clips {
		if !clip.IsEmpty() {
			clips = append(clips, clip)
		} else {
			empty = append(empty, string(clip.Name))
		}
	}
	if len(empty) > 0 {
		b.leaveOut("No state for an animation without tracks: %s.", words.List(empty))
	}
	return clips
}

// assignClips decides which parts react as buttons, and what each clip is for.
func (b *builder) assignClips(widgetWords []string) {
	clips := b.clipsWithTracks()
	b.buttons = findButtons(b.tree)
	isButton := buttons.IsOne(b.tree)
	for i := range clips {
		// A widget with an animation called Hover reacts as a whole, even if it has buttons inside.
		found, subject := purposeOf(string(clips[i].Name), widgetWords)
		namesNoButton := len(subject) == 0 || len(b.buttons) == 0
		isButton = isButton || found.isForButton() && namesNoButton && ownerOf(b.tree, b.buttons, &clips[i], subject) == nil
	}
	if isButton && len(b.tree.Parts) > 0 {
		b.buttons = []*button{b.whole}
	}
	for i := range clips {
		clip, owner := &clips[i], b.whole
		found, subject := purposeOf(string(clip.Name), widgetWords)
		if found.isForButton() && !b.isOneButton() {
			owner = ownerOf(b.tree, b.buttons, clip, subject)
		}
		switch {
		case model.IsNone(clip.Name):
		case found == unknown || owner == nil || owner.clips[found] != nil:
			b.requested = append(b.requested, clip)
		default:
			owner.clips[found] = clip
		}
	}
	if b.isOneButton() && len(clips) == 1 && len(b.requested) == 1 {
		b.whole.clips[hovered], b.requested = b.requested[0], nil
		b.summarise("%s is the button's only animation, so it is taken for the hover.", clips[0].Name)
	}
	if len(b.buttons) == 0 && len(b.whole.clips) == 0 && len(b.tree.Parts) > 0 {
		b.buttons = []*button{b.whole}
		b.summarise("The widget has no buttons, so it reacts to the pointer as a whole.")
	}
	if clip := b.whole.clips[deselected]; clip != nil && b.whole.clips[selected] == nil {
		b.requested = append(b.requested, clip)
	}
}

func (b *builder) isOneButton() bool { return len(b.buttons) == 1 && b.buttons[0] == b.whole }

// addLifeCycle adds Idle, and the states that open and close the widget.
func (b *builder) addLifeCycle() {
	clips := b.whole.clips
	var opening *model.State
	if clip := clips[intro]; clip != nil {
		opening = b.addState("Intro", clip, 0, 0)
		opening.StateTags = []model.Tag{edit.BusyTag}
		b.summarise("%s plays %s when the machine starts.", opening.StateName, clip.Name)
	}
	b.idle = b.addState("Idle", clips[idle], len(b.def.States), 0)
	b.def.InitialState, b.nextRow = cmp.Or(opening, b.idle).StateName, 1
	if clip := clips[idle]; clip != nil {
		b.idle.PlayMode = model.PlayLoop
		b.summarise("Idle loops %s.", clip.Name)
	} else {
		b.summarise("Idle shows the widget at rest.")
	}
	if opening != nil {
		b.connect(opening, b.idle, model.TriggerOnAnimationFinished)
		b.connect(nil, opening, model.TriggerManual)
	}
	clip := clips[outro]
	if clip == nil {
		return
	}
	closing := b.addState("Outro", clip, len(b.def.States), 0)
	closing.StateTags = []model.Tag{edit.ClosedTag}
	request := b.connect(nil, closing, model.TriggerManual)
	closed := b.addClosed(closing, clip)
	if closed != nil {
		request.BlockedTags = []model.Tag{edit.ClosedTag}
	}
	if opening == nil {
		b.connect(closing, b.idle, model.TriggerManual)
	}
	if opening == nil && closed != nil {
		b.connect(closed, b.idle, model.TriggerManual)
	}
	if b.tree.Widget.Activatable {
		b.def.Activation = model.Activation{ActivatedState: b.def.InitialState, DeactivatedState: closing.StateName}
	}
	if closed == nil {
		b.summarise("Outro plays %s on request, and stays until %s is requested.", clip.Name, b.def.InitialState)
		return
	}
	b.summarise("Outro plays %s on request. %s then hides the faded parts, so that they take no click or focus, until %s is requested.",
		clip.Name, closed.StateName, b.def.InitialState)
}

// addClosed adds the state that follows the outro, and turns off the visibility of the parts that it has faded or shrunk to nothing.
// It returns nil if there are none.
func (b *builder) addClosed(closing *model.State, clip *model.Clip) *model.State {
	gone := xslices.Filter(clip.Tracks, func(track model.ClipTrack) bool {
		parts := b.tree.Widget.Select(track.WidgetName)
		canHide := track.Target == model.TargetRenderOpacity || track.Target == model.TargetRenderScale
		return canHide && len(parts) > 0 && slices.Contains(b.valuesAfter(clip, parts[0], track.Target), 0)
	})
	if len(gone) == 0 {
		return nil
	}
	closed := b.addState("Closed", nil, len(b.def.States), 0)
	closed.StateTags = []model.Tag{edit.ClosedTag}
	for _, track := range gone {
		b.showConstant(closed, track.WidgetName, model.TargetVisibility, 0)
	}
	b.holdEnd(closed, clip)
	b.connect(closing, closed, model.TriggerOnAnimationFinished)
	return closed
}

// addRequestedStates adds a state for each animation whose name does not say what it is for.
func (b *builder) addRequestedStates() {
	const columns = 3
	var names []string
	for i, clip := range b.requested {
		state := b.addState(string(clip.Name), clip, i%columns, b.nextRow+i/columns)
		state.StateTags, state.ReEnterPolicy = []model.Tag{edit.BusyTag}, model.ReEnterRestart
		request := b.connect(nil, state, model.TriggerManual)
		if b.whole.clips[outro] != nil {
			request.BlockedTags = []model.Tag{edit.ClosedTag}
		}
		b.connect(state, b.idle, model.TriggerOnAnimationFinished)
		names = append(names, string(state.StateName))
	}
	if len(names) > 0 {
		b.summarise("Played once on request: %s.", words.List(names))
	}
}

// addState adds a state at a place in the graph. clip may be nil.
func (b *builder) addState(name string, clip *model.Clip, column, row int) *model.State {
	const columnWidth, rowHeight = 280, 140
	name = unusedName(name, func(name string) bool { return b.def.State(model.StateName(name)) != nil })
	state := model.NewState(model.StateName(name))
	if clip != nil {
		state.AnimationName = clip.Name
	}
	b.def.States = append(b.def.States, state)
	b.def.Layout.Nodes = append(b.def.Layout.Nodes, model.Entry[model.StateName, model.Position]{
		Key: state.StateName, Value: model.Position{X: float64(column * columnWidth), Y: float64(row * rowHeight)},
	})
	return state
}

// connect adds a transition. A nil from stands for any state.
func (b *builder) connect(from, to *model.State, trigger model.Trigger) *model.Transition {
	t := &model.Transition{
		ToState: to.StateName, Trigger: trigger, BlendTime: blendTime, BlendCurve: model.BlendSinusoidal, KeepEasing: true,
	}
	if from != nil {
		t.FromState = from.StateName
	}
	b.def.Transitions = append(b.def.Transitions, t)
	return t
}

// summarise adds a sentence to [Proposal.Summary].
func (b *builder) summarise(format string, args ...any) {
	b.summary = append(b.summary, fmt.Sprintf(format, args...))
}

// leaveOut adds a sentence to [Proposal.LeftOut].
func (b *builder) leaveOut(format string, args ...any) {
	b.leftOut = append(b.leftOut, fmt.Sprintf(format, args...))
}

// unusedName returns name, followed by a number if it is taken.
func unusedName(name string, isTaken func(string) bool) string {
	candidate := name
	for number := 2; isTaken(candidate); number++ {
		candidate = name + strconv.Itoa(number)
	}
	return candidate
}
