package motion

import (
	"fmt"
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/words"
)

// note returns the sentence at the foot of the stage: what the user most needs to know before setting a key.
func (p *Panel) note() string {
	a := p.animation
	source, _ := a.Source()
	switch otherUsers := p.otherUsers(); {
	case p.stage.poser == nil:
		return "The stage shows the rest pose until the errors in Problems are mended."
	case p.focus.Locked != nil:
		return "This asset is never written. To animate it, make a machine for it or import a copy."
	case source == autokey.InBlueprint:
		return fmt.Sprintf("This state plays the blueprint's animation %s. A change gives the state its own copy.", a.Clip().Name)
	case len(otherUsers) > 0:
		return fmt.Sprintf("Keys go to the clip %s, which is also played by %s.", a.Clip().Name, words.List(otherUsers))
	case source == autokey.OtherFile:
		return fmt.Sprintf("Keys go to the clip %s in %s. Save writes that file too.", a.Clip().Name, filepath.Base(a.Holder.Path))
	case p.hasOtherButtons() && !p.animatesOwnButton():
		button := partTitle(a.Tree, p.reaction.Button)
		return fmt.Sprintf("Drag %s, change a field or click a motion. Then apply it to the other buttons.", button)
	case len(a.Properties()) == 0:
		return "Move the playhead, then drag a part or change a field. Or drop a motion on it."
	case p.hasState() && !family.Read(a.File).Reachable()[a.State]:
		return fmt.Sprintf("No transition leads to %s from the initial state yet. Connect it in the Graph tab.", p.title())
	case !showsAnything(p.stage.poser, a.Length()):
		return fmt.Sprintf("Nothing can be seen in %s, which hides the widget.", p.title())
	case p.hasState() && p.isIntro():
		return fmt.Sprintf("%s plays when the machine starts. To see that, click Restart under the preview in the Graph tab.", p.title())
	}
	return p.restAdvice()
}

// isIntro reports whether the machine starts in the state, and moves on by itself.
func (p *Panel) isIntro() bool {
	def, state := p.focus.Definition(), p.animation.Effective().Own
	return model.Same(state.StateName, def.InitialState) && slices.Contains(state.StateTags, edit.BusyTag)
}

// otherUsers returns the other states that play the state's clip.
func (p *Panel) otherUsers() (names []string) {
	if !p.hasState() || p.animation.Clip() == nil {
		return nil
	}
	shown := p.animation.Effective()
	for _, state := range p.states() {
		if state != shown.Own && model.Same(family.Inherit(p.animation.File, state, nil).AnimationName, shown.AnimationName) {
			names = append(names, model.Spell(state.StateName))
		}
	}
	return names
}
