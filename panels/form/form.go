// Package form shows the fields of any object of any document, using the field table, and turns the user's input into edits.
//
// It is internal to the application, and not part of the public API.
package form

import (
	"maps"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/uses"
	"wbpsm/model/validate"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// Host is what a form needs from the window.
type Host interface {
	Folder
	// Reveal shows a path in a file, and opens the file if necessary.
	Reveal(file *model.File, path model.Path)
	// BrowseFile asks for a file of a kind, and calls then with a reference to it from the open document.
	BrowseFile(kind model.FileKind, then func(ref string))
	// FindUses lists the uses of one of the open document's names across the folder.
	FindUses(uses.Name)
	// OpenMotion shows the selected state in the Animate tab. With animate, it also asks which property to animate.
	OpenMotion(animate bool)
}

// Form shows the fields of one object as rows. Rows are reused across updates, so that an update never interrupts typing.
type Form struct {
	// View is what to put in a layout.
	View fyne.CanvasObject
	// Omit holds the paths of fields that are shown elsewhere.
	Omit []model.Path
	// ChooseAnchors, if set, offers the anchor presets for the parts that the form shows.
	ChooseAnchors func(below fyne.CanvasObject)

	host  Host
	focus session.Focus
	root  model.Path
	// others is empty unless the form edits several objects at once. Then root is the first, and others and peers are the paths
	// and values of the rest. items is set too if they are all in one list.
	others []model.Path
	peers  []reflect.Value
	items  edit.Items
	// pose is nil unless the form shows parts at the playhead. scalesFreely is set once the user has unlinked the X and Y of their
	// scale.
	pose         *Pose
	scalesFreely bool
	// derived holds the rows whose values are not at their paths.
	derived map[model.Path]derivedField
	// topSection is chosen when the object is first shown, so that no edit reorders the rows.
	topSection string
	// classState is nil unless the form shows one state that has a class.
	classState *classState
	list       *fyne.Container
	scroller   kit.Scroller
	rows       map[rowKey]*row
	// nextRows collects the rows during an update.
	nextRows map[rowKey]*row
	// folds holds what the user has opened or closed, and pages holds the current page of each long list.
	folds    map[fold]bool
	pages    map[model.Path]int
	headings map[fold]heading
	problems map[model.Path]validate.Diagnostic
	// typing is the text field that has the focus, and typingRow is its row.
	typing    *kit.Entry
	typingRow *row
}

// rowKey identifies a row. A path gets a new row when it needs another kind of control.
type rowKey struct {
	path model.Path
	kind string
}

// row is one line of a form.
type row struct {
	path   model.Path
	object fyne.CanvasObject
	// updates refresh the row's controls from the value at its path.
	updates []func(field.Slot)
	message *message
	// mixed is set while the items that are edited together have different values in this row.
	mixed bool
	// second is the path of the other field, in a row that shows two.
	second model.Path
	// axis is the index of the vector's component that the user typed last.
	axis int
	// parameter is set for the row of a class's parameter, which the state may not have a value for yet.
	parameter model.ParameterName
	// entry is the row's first text field, if it has any.
	entry *kit.Entry
	// key is the text field for the key of a map's entry. Changing the key replaces the row by one at the path renamedTo.
	key       *kit.Entry
	renamedTo model.Path
	// add is the row's link that adds an item or an optional value, if it has one.
	add *kit.Button
	// openPicker opens the row's dropdown, if it has one.
	openPicker func()
	// A row in a table cell calls onError for each error, and onDone when the user has finished typing.
	onError func(error)
	onDone  func()
}

// New returns an empty form.
func New(host Host) *Form {
	f := &Form{host: host, list: kit.Column(0), folds: map[fold]bool{}, pages: map[model.Path]int{}, headings: map[fold]heading{}}
	f.scroller = kit.NewScroller(f.list)
	f.View = f.scroller.Container
	return f
}

// Show shows the object at a path of a document, or refreshes it if it is already shown.
func (f *Form) Show(focus session.Focus, root model.Path) { f.show(focus, root, nil, edit.Items{}) }

// ShowAll is [Form.Show] for one or more objects of one type. It shows what they have in common, and edits them all.
func (f *Form) ShowAll(focus session.Focus, paths []model.Path) {
	f.show(focus, paths[0], paths[1:], edit.Items{})
}

// ShowItems is [Form.Show] for one or more items of a list. It shows what they have in common, and edits them all.
func (f *Form) ShowItems(focus session.Focus, items edit.Items) {
	if len(items.Indexes) == 1 {
		f.Show(focus, items.First())
	} else {
		f.show(focus, items.First(), otherPaths(items), items)
	}
}

func (f *Form) show(focus session.Focus, root model.Path, others []model.Path, items edit.Items) {
	if focus.Session != f.focus.Session || root != f.root || !slices.Equal(others, f.others) {
		if focus.Session != f.focus.Session {
			f.problems = nil
		}
		f.rows, f.topSection = nil, ""
		if slot, ok := field.Get(focus.Document(), root); ok {
			f.topSection = topSectionOf(slot)
		}
		f.scroller.Scroll.ScrollToTop()
	}
	f.focus, f.root, f.others, f.items = focus, root, others, items
	if root != poseRoot {
		f.pose = nil
	}
	if focus.IsAnalysed() {
		f.problems = map[model.Path]validate.Diagnostic{}
		for _, problem := range slices.Backward(focus.OwnProblems) {
			if problem.Path.Within(root) {
				f.problems[problem.Path] = problem
			}
		}
	}
	f.update()
}

func (f *Form) update() {
	f.nextRows, f.derived, f.list.Objects = map[rowKey]*row{}, map[model.Path]derivedField{}, nil
	if f.pose != nil {
		f.classState, f.peers = nil, nil
		f.addPose()
	} else if slot, ok := field.Get(f.focus.Document(), f.root); ok {
		f.findClassState()
		if f.classState != nil {
			slot.Value = reflect.ValueOf(f.classState.shown)
		}
		f.gatherPeers()
		f.addObject(f.root, slot, 0)
	}
	f.rows, f.nextRows = f.nextRows, nil
	if f.typing != nil && !f.hasRow(f.typingRow) {
		f.Unfocus()
	}
	f.relayout()
}

// Unfocus removes the keyboard focus from the form. Call it before hiding the form or its focused field.
func (f *Form) Unfocus() {
	if f.typing != nil {
		kit.Unfocus(f.View)
	}
}

func (f *Form) hasRow(r *row) bool { return slices.Contains(slices.Collect(maps.Values(f.rows)), r) }

func (f *Form) relayout() {
	scroll := f.scroller.Scroll
	// The layout comes first, since the height of a new row depends on how its label wraps.
	kit.Relayout(f.list)
	scroll.Content.Resize(scroll.Content.MinSize().Max(scroll.Size()))
	scroll.ScrollToOffset(scroll.Offset)
}

// addRow appends a row to the form. It reuses the row with the same key, and calls build if there is none.
func (f *Form) addRow(key rowKey, slot field.Slot, build func(*row) fyne.CanvasObject) {
	if slot.Field != nil {
		// A field that the class sets needs a different row, with the marks for inheritance.
		if inherited, overridden := f.origin(key.path, slot.Field); inherited || overridden {
			key.kind += " of a class"
		}
	}
	r := f.rows[key]
	if r == nil {
		r = &row{path: key.path, onDone: func() {}}
		r.object = build(r)
	}
	f.refreshRow(r, slot)
	f.disableIfLocked(key, r)
	if r.message != nil {
		problem, found := f.problems[key.path]
		if !found && r.second != "" {
			problem = f.problems[r.second]
		}
		r.message.problem = problem
		r.message.show()
	}
	f.nextRows[key] = r
	f.list.Objects = append(f.list.Objects, r.object)
}

func (f *Form) refreshRow(r *row, slot field.Slot) {
	r.mixed = r.message != nil && f.differs(r.path, slot)
	for _, update := range r.updates {
		update(slot)
	}
}

func (r *row) onUpdate(update func(field.Slot)) { r.updates = append(r.updates, update) }

func (f *Form) slot(path model.Path) field.Slot {
	if d, ok := f.derived[path]; ok {
		return f.derivedSlot(d)
	}
	if f.classState != nil && path != f.root && path.Within(f.root) {
		slot, _ := field.Get(f.classState.shown, path[len(f.root):])
		return slot
	}
	slot, _ := field.Get(f.focus.Document(), path)
	return slot
}

// apply applies an edit as one undo step, and shows any error at the row.
func (f *Form) apply(r *row, change edit.Edit) { f.showError(r, f.focus.Apply(change)) }

func (f *Form) showError(r *row, err error) {
	if r.message != nil && r.message.setError(err) {
		f.relayout()
	}
	if r.onError != nil && (err != nil || r.message != nil) {
		r.onError(err)
	}
}

// Reveal opens the sections and turns to the pages that contain a path, and scrolls to its row.
func (f *Form) Reveal(path model.Path) {
	for at := path; at != f.root && at.Within(f.root); at = at.Parent() {
		steps := at.Steps()
		last := steps[len(steps)-1]
		if last.Index >= 0 {
			f.pages[at.Parent()] = last.Index / pageSize
		}
		f.folds[f.foldOf(at, "")] = true
		if owner, ok := field.Get(f.focus.Document(), at.Parent()); ok && owner.Type.Indirect().Kind == field.Struct {
			if fld := owner.Type.Indirect().Field(last.Name); fld != nil {
				f.folds[f.foldOf(at.Parent(), fld.Section)] = true
				if fld.Owner == field.For[model.TextStyle]() {
					f.folds[f.foldOf(at.Parent().Parent(), fld.Section)] = true // its part shows its sections
				}
			}
		}
	}
	f.update()
	var nearest *row
	for _, r := range f.rows {
		if path.Within(r.path) && (nearest == nil || len(r.path) > len(nearest.path) ||
			r.path == nearest.path && r.object.Position().Y < nearest.object.Position().Y) {
			nearest = r
		}
	}
	if nearest != nil && nearest.path != f.root {
		f.scroller.Scroll.ScrollToOffset(fyne.NewPos(0, max(0, nearest.object.Position().Y-kit.Height)))
	}
}
