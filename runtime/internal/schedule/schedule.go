// Package schedule puts a timeline's sections and clips in the order in which they are played. The player and the pack both use it.
package schedule

import (
	"cmp"
	"slices"

	"wbpsm/model"
)

// Section is one of a timeline's sections, with its place in the file and the machine tracks that it applies to.
type Section struct {
	model.Section
	Path     model.Path
	Row      int
	Machines []model.TrackName
}

// Request returns the request that the section makes.
func (s *Section) Request() model.Request {
	return model.Request{TargetState: s.TargetState, Force: s.Force, CallerPriority: s.CallerPriority}
}

// Sections returns the sections in firing order. The target is the definition or group that the timeline drives.
func Sections(t *model.Timeline, target *model.File) []Section {
	var sections []Section
	tracks := target.Tracks()
	for row, stateTrack := range t.StateTracks {
		for i, source := range stateTrack.Sections {
			s := Section{Section: source, Path: model.Path("StateTracks").Index(row).Field("Sections").Index(i), Row: row}
			for _, track := range tracks {
				if source.Reaches(track.Key, track.Value.Path) {
					s.Machines = append(s.Machines, track.Key)
				}
			}
			sections = append(sections, s)
		}
	}
	slices.SortStableFunc(sections, func(a, b Section) int { return cmp.Compare(a.Frame, b.Frame) })
	return sections
}

// Clip is one of a timeline's clips, with the name of the clip track that holds it.
type Clip struct {
	model.TimelineClip
	Track model.Label
}

// Layers returns the clips of each of the timeline's slots, lowest first. They are called layers here, because a program's slots are
// something else.
func Layers(t *model.Timeline) (layers [][]Clip) {
	for _, track := range t.ClipTracks {
		for _, placed := range track.Clips {
			at := slices.IndexFunc(layers, func(layer []Clip) bool { return model.Same(layer[0].Slot, placed.Slot) })
			if at < 0 {
				at, layers = len(layers), append(layers, nil)
			}
			layers[at] = append(layers[at], Clip{placed, track.Name})
		}
	}
	return layers
}
