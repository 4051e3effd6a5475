package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
)

// A move costs time for every track and every part of the program that it is tried on. So a large screen is split into regions,
// each of which is compiled and verified as a small program of its own.

// maxJointTracks is the most tracks that are verified as one program, with every track's inputs tried during each search.
const maxJointTracks = 4

// region is some tracks of a screen with the parts that they affect, or one kind of nested widget.
type region struct {
	bundle *model.Bundle
	// root is the file that the bundle's root stands for. The root of a region of a group is a copy with fewer tracks.
	root *model.File
	tree *model.PartTree
	// parts gives, for each part of tree, its index in the screen.
	parts []int
	// tracks gives, for each track, its index in the root. own holds the region's tracks that are searched, and nil means all.
	// The others get inputs, since they can move or hide the same parts.
	tracks, own []int
	// instance names the nested widget on which witnesses are played, or is empty.
	instance model.PartName

	// isPruned is set if tree lacks some of the screen's parts. The pointer and the focus are then checked on the whole screen, after
	// each path of controlPaths. seenControls says which parts each of those paths leaves faded, and which showing.
	isPruned     bool
	controlPaths [][]*model.Step
	seenControls [][]bool
}

func (r *region) noteControls(t *trial, inSight []bool) {
	if !slices.ContainsFunc(r.seenControls, func(seen []bool) bool { return slices.Equal(seen, inSight) }) {
		r.seenControls, r.controlPaths = append(r.seenControls, inSight), append(r.controlPaths, t.path())
	}
}

// verifyRegions verifies each region of the screen, and then what only the whole screen can show.
func (v *verifier) verifyRegions(regions []region) {
	v.Complete = true
	var paths [][]*model.Step
	for i := range regions {
		v.verifyRegion(&regions[i])
		paths = append(paths, regions[i].controlPaths...)
	}
	if len(paths) == 0 {
		return
	}
	v.resetObservations()
	l := v.newLookChecker(v.newSearch(v.allTracks(), 0))
	r := l.runner()
	r.Machine.Start()
	start := r.Machine.Clone()
	// Most regions have only one path, which waits for the start to come to rest.
	for _, path := range xslices.DistinctBy(paths, func(path []*model.Step) string {
		return words.Join(xslices.Map(xslices.Filter(path, func(step *model.Step) bool { return step.Wait == nil }), tester.Sentence), "\n")
	}) {
		r.Machine.Restore(start)
		v.applyAll(&r.Driver, path...)
		// The other regions may still be moving. Each wait ends one animation.
		for range len(v.tracks) * (model.MaxChildDepth + 1) {
			if l.isStill(r.Machine) {
				looks := tester.Looks(r.Machine)
				l.checkControls(&trial{steps: path}, looks, l.fadedParts(looks), l.comparer.Showing(looks))
				break
			}
			_, wait := r.view.NextSample(nil, r.Machine, 1)
			path = append(slices.Clip(path), new(tester.WaitStep(wait)))
			v.applyAll(&r.Driver, path[len(path)-1])
		}
	}
}

// regions splits the verifier's screen. It returns nil for a widget that is best verified as it is.
func (v *verifier) regions() []region {
	bundle, tree := v.program.Bundle(), v.program.PartTree()
	regions := v.splitTracks(region{bundle: bundle, root: bundle.Root, tree: tree, parts: xslices.Range(len(tree.Parts))})
	type kind struct {
		definition *model.File
		tree       *model.PartTree
	}
	for _, instance := range xslices.DistinctBy(family.Instances(tree), func(i model.Instance) kind { return kind{i.Definition, i.Tree} }) {
		if instance.Definition != nil {
			regions = append(regions, region{
				bundle: bundle.From(instance.Definition), root: instance.Definition,
				tree: instance.Tree, parts: instance.Parts, instance: instance.Name,
			})
		}
	}
	if len(regions) == 1 {
		return nil
	}
	return regions
}

// splitTracks returns a region for each set of tracks that affect each other.
func (v *verifier) splitTracks(whole region) (regions []region) {
	group, isGroup := whole.root.Document.(*model.Group)
	if !isGroup || len(v.tracks) <= maxJointTracks {
		return []region{whole}
	}
	uses, known := v.partUses()
	if !known {
		return []region{whole}
	}
	pruner, coupled, done := newPruner(whole.tree, uses), v.couplings(), map[int]bool{}
	for track := range v.tracks {
		if done[track] {
			continue
		}
		own := xslices.Reachable([]int{track}, func(t int) []int { return coupled[t] })
		r, part := region{root: whole.root, tracks: slices.Concat(own, pruner.tracksAround(own))}, *group
		slices.Sort(r.tracks)
		r.tracks = slices.Compact(r.tracks)
		for _, t := range own {
			done[t], r.own = true, append(r.own, slices.Index(r.tracks, t))
		}
		part.Tracks = xslices.Map(r.tracks, func(t int) model.Track { return group.Tracks[t] })
		root := whole.root.WithDocument(&part)
		r.bundle = &model.Bundle{Root: root, Files: []*model.File{root}, Project: whole.bundle.Project}
		for _, t := range r.tracks {
			r.bundle.Files = append(r.bundle.Files, whole.bundle.From(v.families[0][t][0].File).Files...)
		}
		r.bundle.Files = xslices.Distinct(r.bundle.Files)
		r.tree, r.parts = pruner.prune(own, r.tracks)
		r.isPruned = r.tree != whole.tree
		regions = append(regions, r)
	}
	return regions
}

// couplings returns, for each track, the tracks that must be searched with it. A track that only receives events need not be:
// its own search tries each of them at every step.
func (v *verifier) couplings() map[int][]int {
	coupled := map[int][]int{}
	couple := func(a, b int) { coupled[a], coupled[b] = append(coupled[a], b), append(coupled[b], a) }
	sends := xslices.Map(v.families[0], func(machines family.Family) (actions []model.Action) {
		for _, m := range machines {
			actions = append(actions, xslices.Filter(m.Actions(), sendsToTracks)...)
		}
		return actions
	})
	for sender, actions := range sends {
		for _, a := range actions {
			for receiver, name := range v.tracks {
				if len(sends[receiver]) > 0 && (model.IsNone(a.Track) || model.Same(a.Track, name)) {
					couple(sender, receiver)
				}
			}
		}
	}
	for _, shared := range v.variables.tracked {
		writer, isWritten := xslices.Find(shared.bindings, func(b binding) bool { return b.direction != model.ViewModelToBlackboard })
		for i := 0; isWritten && i < len(shared.bindings); i++ {
			couple(writer.key.track, shared.bindings[i].key.track)
		}
	}
	return coupled
}

func sendsToTracks(a model.Action) bool { return a.Do == model.DoSend && a.To == model.ToTracks }

// partUses returns what each track does with the widget. It reports false if a state can choose its part as it runs.
func (v *verifier) partUses() (uses []partUse, known bool) {
	engine := runtime.Inspector(runtime.New(v.program))
	for track, machines := range v.families[0] {
		var use partUse
		if use.animated, known = inspect.Animated(engine, track); !known {
			return nil, false
		}
		for _, m := range machines {
			field.EachName(m.Definition, field.Parts, func(name field.Use) {
				if !model.IsNone(name.Name) {
					use.named = append(use.named, model.PartName(name.Name))
				}
			})
			for _, state := range m.Effective {
				use.clips = append(use.clips, model.Fold(state.AnimationName))
			}
		}
		uses = append(uses, use)
	}
	return uses, true
}

// verifyRegion verifies a region within the screen's budget, and adds the results to the screen's.
func (v *verifier) verifyRegion(r *region) {
	j := jobOf(v.ctx, v.options, r.compile(v.program, r.bundle))
	j.region, j.screen, j.Tried = r, v.program, v.Tried
	inner := newVerifier(j)
	inner.searchAllControl()
	inner.check()
	if r.instance != "" {
		v.findMissingAnimations(r.bundle)
		v.findSkippedIntro(r.bundle)
	}

	v.Tried, v.Complete, v.Depth = inner.Tried, v.Complete && inner.Complete, max(v.Depth, inner.Depth)
	v.States, v.Searches, v.Samples = v.States+inner.States, v.Searches+inner.Searches, v.Samples+inner.Samples
	v.Gaps = xslices.Distinct(append(v.Gaps, inner.Gaps...))
	v.hasRunaway = v.hasRunaway || inner.hasRunaway
	v.reachable = append(v.reachable, inner.reachable...)
	if inner.failure != nil {
		v.failure = inner.failure
	}
	for _, f := range inner.findings {
		if f.File == r.bundle.Root {
			f.File = r.root
			if r.tracks != nil && f.Path.Within("Tracks") {
				f.Path = model.Path("Tracks").Index(r.tracks[f.Path.Last().Index])
			}
		}
		if f.Cause != nil && f.Cause.File == r.bundle.Root {
			f.Cause.File = r.root
		}
		if r.instance != "" {
			f.Fixes = nil // they would edit another file
		}
		f.View = v.viewOf(r)
		for i, shot := range f.Shots {
			f.Shots[i].Looks, f.Shots[i].Part = v.onScreen(j, shot.Looks), j.screenPart(shot.Part)
		}
		if v.isNew(&f) {
			v.found[f.id()], v.findings = true, append(v.findings, f)
		}
	}
	v.addStrips(j, inner.strips)
}

// compile compiles the region's bundle, or an edited one, without its nested machines.
func (r *region) compile(screen *runtime.Program, bundle *model.Bundle) *runtime.Program {
	return runtime.InspectorProgram(bundle, r.tree, screen.Options())
}
