package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget/typeset"
)

// asset is an image or a font.
type asset struct {
	name, typeface string
	isFont         bool
	size           image.Point
	// data is empty for an Unreal asset, which the game has already, and for a built-in font, which would dwarf a small pack.
	data []byte
	// imageFile and fontData are what the editor draws for an asset that is only named.
	imageFile *model.File
	fontData  []byte
}

// NamedAsset is an Unreal texture, material or font that a pack only names, with what the editor draws for it.
type NamedAsset struct {
	Name, Typeface string
	// Either Image, whose document is a [model.Image], or Font is set. Font is the content of a TTF or OTF file, and is Roboto's if the
	// asset cannot be read.
	Image *model.File
	Font  []byte
}

// namedAssets leaves out the editor's own fonts, and the images that did not load.
func (p *packer) namedAssets() (named []NamedAsset) {
	for _, a := range p.assets {
		if len(a.data) == 0 && (a.imageFile != nil || len(a.fontData) > 0) {
			named = append(named, NamedAsset{a.name, a.typeface, a.imageFile, a.fontData})
		}
	}
	return named
}

// MissingFiles returns a sentence for each image or font file that a bundle's pack lacks, because it cannot be read. Unreal's assets
// are not among them, since a pack only names those.
func MissingFiles(bundle *model.Bundle) (missing []string) {
	for _, file := range bundle.Files {
		for link, result := range file.Links {
			_, isObjectPath := link.Reference.AssetName()
			if link.Kind.IsMedia() && result.File == nil && !isObjectPath && !model.IsAssetFile(string(link.Reference)) {
				missing = append(missing, fmt.Sprintf("%s: the pack lacks the %s %s, which cannot be loaded: %v",
					filepath.Base(file.Path), link.Kind, link.Reference, result.Err))
			}
		}
	}
	slices.Sort(missing)
	return missing
}

// addAsset returns an asset's index. A file is held once however it is named, under the name of its first use.
func (p *packer) addAsset(a asset) int {
	index := slices.IndexFunc(p.assets, func(other asset) bool {
		isSameName := other.name == a.name && other.typeface == a.typeface && other.isFont == a.isFont
		return bytes.Equal(other.data, a.data) && (len(a.data) > 0 || isSameName)
	})
	if index < 0 {
		index, p.assets = len(p.assets), append(p.assets, a)
	}
	return index
}

// linked returns what one of the outermost widget's references leads to.
func linked[D model.Document](p *packer, reference model.Reference) (document D, file *model.File) {
	if p.outer.Tree.File == nil {
		return document, nil
	}
	return model.Linked[D](p.outer.Tree.File, reference)
}

func (p *packer) imageAsset(reference model.Reference) int {
	a := asset{name: string(reference.Unqualified())}
	if picture, file := linked[*model.Image](p, reference); picture != nil {
		a.size, a.data, a.imageFile = picture.Pixels.Bounds().Size(), picture.Data, file
	}
	return p.addAsset(a)
}

// brushAsset returns the asset of an image that one of a part's other brushes shows.
func (p *packer) brushAsset(part *model.Part, shown *model.Image) int {
	for _, brush := range []*model.Brush{part.HoveredBrush, part.PressedBrush, part.DisabledBrush, part.CheckedBrush, part.TrackBrush} {
		if brush == nil {
			continue
		}
		if picture, _ := linked[*model.Image](p, brush.Image); picture == shown {
			return p.imageAsset(brush.Image)
		}
	}
	return -1
}

// fontAsset returns the asset of a text's font. face is the one that the editor draws it with.
func (p *packer) fontAsset(style *model.TextStyle, face *typeset.Face) int {
	style = cmp.Or(style, &model.TextStyle{})
	if model.IsNone(style.Font) {
		return p.addAsset(asset{name: builtInName(face), isFont: true})
	}
	a := asset{name: string(style.Font.Unqualified()), typeface: string(style.Typeface), isFont: true, fontData: face.Data}
	if font, file := linked[*model.Font](p, style.Font); font != nil && !model.IsAssetFile(file.Path) {
		a.typeface, a.data = "", font.Typefaces[0].Data
	}
	return p.addAsset(a)
}

const interRegular, interBold = "Inter-Regular.otf", "Inter-SemiBold.otf"

func builtInName(face *typeset.Face) string {
	switch face {
	case typeset.Inter(false):
		return interRegular
	case typeset.Inter(true):
		return interBold
	default:
		return robotoName(face.RobotoTypeface())
	}
}

func robotoName(typeface model.Label) string {
	return "Roboto-" + strings.ReplaceAll(string(typeface), " ", "") + ".ttf"
}

// BuiltInFonts returns the files of the editor's own fonts, by the names that packs give them.
func BuiltInFonts() map[string][]byte {
	files := map[string][]byte{interRegular: typeset.InterRegularData, interBold: typeset.InterSemiBoldData}
	for typeface, data := range typeset.RobotoFiles {
		files[robotoName(typeface)] = data
	}
	return files
}

func (p *packer) writeAssets() {
	ofImages := xslices.Map(p.images.items, p.imageAsset)
	writeList(p.encoder, p.assets, func(a asset) {
		p.text(a.name)
		p.text(a.typeface)
		p.bool(a.isFont)
		p.int(a.size.X)
		p.int(a.size.Y)
		p.int(len(a.data))
		p.bytes = append(p.bytes, a.data...)
	})
	p.indexes(ofImages)
}
