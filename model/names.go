package model

import (
	"path"
	"strings"
	"unicode"
)

// Names compare without case and keep their spelling. The empty name, also spelled "None", names nothing.
type (
	// StateName names a state of a definition.
	StateName string
	// ClipName names an animation clip of a widget.
	ClipName string
	// KeyName names a blackboard key.
	KeyName string
	// PartName names a part of a widget, or with a leading "#" every part that has a tag.
	PartName string
	// FunctionName names a function of a widget.
	FunctionName string
	// EventName names an event that is sent to a machine.
	EventName string
	// CurveName names a curve of an atlas or a definition.
	CurveName string
	// TrackName names a track of a group.
	TrackName string
	// LayerName names a clip layer of a widget.
	LayerName string
	// ParameterName names a parameter of a state class.
	ParameterName string
	// ViewModelName names a view model of a widget.
	ViewModelName string
	// FieldName names a field of a view model.
	FieldName string
	// Label is a name that nothing else refers to.
	Label string
	// Tag is a dotted gameplay tag, such as "UI.Button.Hover".
	Tag string
	// Asset is an Unreal asset that has no file here, such as an input action: an object path or a bare name.
	Asset string
	// Reference leads to another file: a path relative to the referring file, or an Unreal object path.
	Reference string
)

// None is how files and reports spell the empty name.
const None = "None"

// IsNone reports whether a name names nothing.
func IsNone[N ~string](name N) bool {
	return name == "" || len(name) == len(None) && strings.EqualFold(string(name), None)
}

// Same reports whether two names name the same thing.
func Same[N ~string](a, b N) bool {
	return strings.EqualFold(string(a), string(b)) || IsNone(a) && IsNone(b)
}

// Fold returns the spelling that all [Same] names share, for use as a map key.
func Fold[N ~string](name N) N {
	if IsNone(name) {
		return ""
	}
	return N(strings.Map(foldRune, string(name)))
}

// foldRune picks the least of a letter's cases, so that it agrees with strings.EqualFold.
func foldRune(r rune) rune {
	if r <= unicode.MaxASCII {
		return unicode.ToUpper(r)
	}
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	return least
}

// Spell returns a name as files and reports show it.
func Spell[N ~string](name N) string {
	if name == "" {
		return None
	}
	return string(name)
}

// Matches reports whether the tag equals wanted or lies beneath it: "A.B" matches "A", but "A.BC" does not match "A.B".
func (t Tag) Matches(wanted Tag) bool {
	if IsNone(t) || IsNone(wanted) {
		return false
	}
	for rest := string(t); ; {
		if strings.EqualFold(rest, string(wanted)) {
			return true
		}
		dot := strings.LastIndexByte(rest, '.')
		if dot < 0 {
			return false
		}
		rest = rest[:dot]
	}
}

// Valid reports whether Unreal would accept the tag.
func (t Tag) Valid() bool {
	s := string(t)
	return !IsNone(s) && strings.Trim(s, ". ") == s && !strings.ContainsAny(s, "\"',\t\r\n")
}

// Tag returns the tag of a name such as "#Deco", and whether the name has that form.
func (n PartName) Tag() (Tag, bool) {
	tag, ok := strings.CutPrefix(string(n), "#")
	return Tag(tag), ok
}

// Name returns the asset's own name: "IA_Accept" for "/Game/Input/IA_Accept.IA_Accept".
func (a Asset) Name() string {
	path := unwrapObjectPath(string(a))
	name, _, _ := strings.Cut(path[strings.LastIndexByte(path, '/')+1:], ".")
	return name
}

// AssetName returns the name of the asset, if the reference is an Unreal object path and not a file's path.
func (r Reference) AssetName() (string, bool) {
	path := unwrapObjectPath(string(r))
	if !strings.HasPrefix(path, "/") {
		return "", false
	}
	lower := strings.ToLower(path)
	for _, ending := range []string{".json", ".png", ".jpg", ".jpeg"} {
		if strings.HasSuffix(lower, ending) {
			return "", false
		}
	}
	return Asset(path).Name(), true
}

// fits reports whether a file's path ends as the reference does: in its folders and name, or in its asset's name.
func (r Reference) fits(file string, kind FileKind) bool {
	tidy := func(name string) string { return path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/"))) }
	endsIn := func(tail string) bool { return strings.HasSuffix(tidy(file), tidy(tail)) }
	if asset, ok := r.AssetName(); ok {
		return endsIn(asset+kind.Ending()) || endsIn(strings.TrimSuffix(asset, "_C")+kind.Ending())
	}
	return endsIn(string(r))
}

// unwrapObjectPath takes the path out of Class'/Game/Path' or Class'"/Game/Path"'.
func unwrapObjectPath(path string) string {
	if _, inner, ok := strings.Cut(path, "'"); ok && strings.HasSuffix(inner, "'") {
		return strings.Trim(inner, `'"`)
	}
	return path
}
