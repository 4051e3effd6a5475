package webpage

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget/typeset"
)

// packed is a page's content as the player reads it, with the files of its images and fonts.
type packed struct {
	content       player.Content
	images, fonts [][]byte
}

// pack keeps only the files that the machine leads to.
func (p *Page) pack(ctx context.Context) (*packed, error) {
	files := xslices.Reachable([]*model.File{p.Program.Bundle().Root}, func(file *model.File) (linked []*model.File) {
		for _, link := range sortedLinks(file) {
			if target := file.Links[link].File; target != nil {
				linked = append(linked, target)
			}
		}
		return linked
	})
	indexes := map[*model.File]int{nil: -1}
	for i, file := range files {
		indexes[file] = i
	}
	result := &packed{content: player.Content{
		Options: p.Program.Options(), OpeningEvent: p.OpeningEvent, OpensWithScript: p.OpensWithScript, Backdrop: p.Backdrop,
	}}
	for i, file := range files {
		entry := player.File{Path: pathInPage(i, file), Corners: p.Corners[file.Document]}
		for _, link := range sortedLinks(file) {
			entry.Links = append(entry.Links, player.Link{Link: link, File: indexes[file.Links[link].File]})
		}
		if err := cmp.Or(ctx.Err(), result.addDocument(&entry, file.Document)); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		result.content.Files = append(result.content.Files, entry)
		if p.Progress != nil {
			p.Progress(float64(i+1) / float64(len(files)))
		}
	}
	result.addRoboto(p.Program.PartTree())
	for _, script := range p.Scripts {
		if script.Timeline != nil {
			script.Timeline = withFiltersInPage(script.Timeline, files)
		}
		result.content.Scripts = append(result.content.Scripts, script)
	}
	return result, nil
}

func sortedLinks(file *model.File) []model.Link {
	return slices.SortedFunc(maps.Keys(file.Links), func(a, b model.Link) int {
		return cmp.Or(cmp.Compare(a.Reference, b.Reference), cmp.Compare(a.Kind, b.Kind))
	})
}

// pathInPage returns a path that is unique in the page, and tells nothing of the designer's folders.
func pathInPage(index int, file *model.File) string {
	return fmt.Sprintf("%d/%s", index, filepath.Base(cmp.Or(file.Path, "Untitled")))
}

// withFiltersInPage returns a timeline whose sections name definitions by their paths in the page.
func withFiltersInPage(original *model.Timeline, files []*model.File) *model.Timeline {
	timeline := *original
	timeline.StateTracks = xslices.Map(original.StateTracks, func(track model.StateTrack) model.StateTrack {
		track.Sections = xslices.Map(track.Sections, func(section model.Section) model.Section {
			_, isAsset := section.DefinitionFilter.AssetName()
			at := slices.IndexFunc(files, func(file *model.File) bool { return section.Reaches(section.TrackName, file.Path) })
			if !model.IsNone(section.DefinitionFilter) && !isAsset && at >= 0 {
				section.DefinitionFilter = model.Reference(pathInPage(at, files[at]))
			}
			return section
		})
		return track
	})
	return &timeline
}

func (p *packed) addDocument(entry *player.File, doc model.Document) error {
	switch doc := doc.(type) {
	case *model.Definition:
		entry.Definition = doc
	case *model.Widget:
		entry.Widget = doc
	case *model.Group:
		entry.Group = doc
	case *model.Atlas:
		entry.Atlas = doc
	case *model.Class:
		entry.Class = doc
	case *model.Font:
		for _, typeface := range doc.Typefaces {
			entry.Typefaces = append(entry.Typefaces, p.addTypeface(typeface))
		}
	case *model.Image:
		data, err := encodeImage(doc.Decoded())
		entry.Image = &player.Image{Number: len(p.images), Size: doc.Pixels.Bounds().Size()}
		if doc.StandIn != "" {
			entry.Image.StandIn = "It is a stand-in." // the reason may name a folder
		}
		p.images = append(p.images, data)
		return err
	default:
		return fmt.Errorf("a page cannot hold %s", doc.FileKind().Phrase())
	}
	return nil
}

func (p *packed) addTypeface(typeface model.Typeface) player.Typeface {
	number := slices.IndexFunc(p.fonts, func(data []byte) bool { return bytes.Equal(data, typeface.Data) })
	if number < 0 {
		number, p.fonts = len(p.fonts), append(p.fonts, typeface.Data)
	}
	return player.Typeface{Name: typeface.Name, Number: number}
}

// addRoboto adds the typefaces of the default font that some parts are drawn in, or fall back to.
func (p *packed) addRoboto(tree *model.PartTree) {
	for _, part := range tree.Parts {
		if style := part.TextStyle; style != nil {
			font, _ := model.Linked[*model.Font](tree.File, style.Font)
			if name := typeset.FaceOf(font, style.Typeface).RobotoTypeface(); name != "" {
				typeface := p.addTypeface(model.Typeface{Name: name, Data: typeset.RobotoFiles[name]})
				p.content.Roboto = xslices.AppendNew(p.content.Roboto, typeface)
			}
		}
	}
}

// encodeImage writes the pixels that the preview shows, without the original's metadata. A JPEG stays one, since as a PNG it would be
// several times as large.
func encodeImage(pixels image.Image) ([]byte, error) {
	const jpegQuality = 95
	var data bytes.Buffer
	var err error
	if _, wasJPEG := pixels.(*image.YCbCr); wasJPEG {
		err = jpeg.Encode(&data, pixels, &jpeg.Options{Quality: jpegQuality})
	} else {
		err = png.Encode(&data, pixels)
	}
	return data.Bytes(), err
}

// encodeContent leaves out the comments of the files and the fields that this release does not know. The page never shows them, and
// they were not written for a reviewer.
func encodeContent(content *player.Content) ([]byte, error) {
	leaveOut := json.JoinMarshalers(json.MarshalFunc(emptyList[model.Comment]), json.MarshalFunc(emptyList[model.UnknownField]))
	return json.Marshal(content, json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true), json.WithMarshalers(leaveOut))
}

func emptyList[T any]([]T) ([]byte, error) { return []byte("[]"), nil }
