// Package model holds the plain data of every file that wbpsm reads: a [Definition], a [Widget] mock, a curve [Atlas],
// a [Group], a state [Class], a [Timeline] or a test [Sequence]. A [Bundle] is one of them with all that it refers to.
//
// A document is immutable once it is shared. To change one, copy the parts on the way to the change and keep the
// rest; the editor's undo and its background work both rely on that. A list of pointers holds no nil.
//
// Each field is declared once, here. Its Go type, struct tags and doc comment drive the file format, the forms in
// the window and the reference in the manual. Where a field's default is not its zero value, the type has a
// constructor, such as [NewState]. Every object has an [Extra], which a program that makes documents can leave nil.
//
// Names compare without case, so compare them with [Same], and key a map by [Fold].
//
// # Compatibility
//
// Later releases may add fields to structs, values to enumerations and kinds of document, and may raise the limits.
// So name the fields in a literal, and give a switch a default. The struct tags, and the wording of text that is meant
// for people, may change. The packages beneath this one are not offered.
package model
