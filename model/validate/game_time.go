package validate

import (
	"path/filepath"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// ignoredGameTime finds the definitions that ask for game time inside a screen that keeps to real time.
func ignoredGameTime(p *pass) {
	kind := p.file.Document.FileKind()
	if p.file != p.bundle.Root || p.file.FollowsGameTime() ||
		kind != model.DefinitionFile && kind != model.GroupFile && kind != model.WidgetFile {
		return
	}
	inner := xslices.Distinct(xslices.Filter(family.WithNested(p.file).Files(), (*model.File).FollowsGameTime))
	if len(inner) == 0 {
		return
	}
	names := words.ListUpTo(3, xslices.Map(inner, func(file *model.File) string { return filepath.Base(file.Path) }))
	if kind == model.WidgetFile {
		p.report("Root", nil, "Follows game time is on in %s, but a widget with no definition of its own keeps to real time.", names)
		return
	}
	p.report("bFollowsGameTime", setFix("Follow game time", "bFollowsGameTime", true),
		"Follows game time is on in %s, but this file decides for the whole screen, and keeps to real time.", names)
}
