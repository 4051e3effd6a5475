package app

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/umg"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/presets"
)

// This file holds what the Widget tab and the inspector of a part need from the window.

// BrowseFile implements [form.Host].
func (w *Window) BrowseFile(kind model.FileKind, then func(ref string)) {
	doc, filter, choose := w.current, jsonFiles, w.chooseMedia
	switch kind {
	case model.ImageFile:
		filter = imageFiles
	case model.FontFile:
		filter = fontFiles
	default:
		choose = w.chooseFile
	}
	choose(filter, func(path string) {
		if w.current == doc {
			then(w.referenceTo(path))
		}
	})
}

func (w *Window) chooseAnchors(below fyne.CanvasObject) {
	w.openWidgetTab(func() { w.parts.ChooseAnchors(below) })
}

// OpenNested implements [parts.Host].
func (w *Window) OpenNested(path string) {
	w.descendTo(path, func() { w.tabs.show(w.tabs.widget) })
}

// EncodeParts implements [parts.Host].
func (w *Window) EncodeParts(copied *model.Widget) (string, error) {
	return encodeCopy(copied, w.current.Bundle.Root)
}

// DecodeParts implements [parts.Host].
func (w *Window) DecodeParts(text string) (*model.Widget, error) {
	copied, err := decodeCopy(text, w.current.Path)
	if err == nil && (copied.Root == nil || len(copied.Root.Children) == 0) {
		return nil, errors.New("the clipboard holds no parts")
	}
	return copied, err
}

// CopyAsUMG implements [parts.Host].
func (w *Window) CopyAsUMG(selected []*model.Part) {
	copied, err := umg.Copy(w.current.Bundle.Root, selected)
	if err != nil {
		w.Fail("The widget cannot be copied", err)
		return
	}
	w.app.Clipboard().SetContent(copied.Text)
	title := "Copied " + words.Count(copied.Widgets, "widget") + " for UMG"
	if len(copied.Losses) > 0 {
		title += ", with losses"
	}
	w.showReport(title, "In Unreal, open a Widget Blueprint, select a panel in its Hierarchy, and paste.",
		append(copied.Losses, copied.Notes...))
}

// MachinePresets implements [parts.Host].
func (*Window) MachinePresets() (names []string) {
	for _, preset := range presets.All() {
		names = append(names, preset.Name)
	}
	return names
}

// WriteWidget implements [parts.Host].
func (w *Window) WriteWidget(name, preset string, content func() *model.Widget, then func(widget, machine model.Reference)) {
	if w.current.Path == "" {
		w.askToSaveFirst(w.current, "The new file goes beside its own.", func() { w.WriteWidget(name, preset, content, then) })
		return
	}
	widget := content()
	w.writeBeside("New widget file", name, widget, func(path string) {
		ref := model.Reference(filepath.Base(path))
		if preset == "" {
			then(ref, "")
			return
		}
		machinePath := strings.TrimSuffix(path, model.WidgetFile.Ending()) + model.DefinitionFile.Ending()
		if err := writeMachine(machinePath, preset, ref, widget); err != nil {
			then(ref, "")
			w.Fail("The widget is made, but without its machine", err)
			return
		}
		w.workspace.Rescan()
		then(ref, model.Reference(filepath.Base(machinePath)))
	})
}

func writeMachine(path, presetName string, owner model.Reference, widget *model.Widget) error {
	preset, err := presets.Load(presetName)
	if err != nil {
		return err
	}
	def, err := edit.ApplyPreset(preset, widget).Apply(&model.Definition{OwnerWidgetClass: owner})
	if err != nil {
		return err
	}
	data, err := persist.Encode(def, persist.LF)
	if err != nil {
		return err
	}
	return disk.Create(path, data)
}
