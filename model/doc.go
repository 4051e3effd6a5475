// Package model holds the plain data of every file that wbpsm reads: definitions, widget mocks, curve atlases,
// groups, state classes and test sequences.
//
// A document is immutable once it is shared. To change one, copy the parts on the way to the change and keep the
// rest; the editor's undo and its background work both rely on that.
//
// Each field is declared once, here. Its Go type, struct tags and doc comment drive the file format, the forms in
// the window and the reference in the manual. Where a field's default is not its zero value, the type has a
// constructor, such as [NewState].
package model
