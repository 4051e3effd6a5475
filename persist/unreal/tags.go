package unreal

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
)

// Tags returns the gameplay tags that an .ini file lists, in its order and each once. An error names the lines that
// could not be read, and comes with the tags of the others.
func Tags(path string, data []byte) ([]model.Tag, error) {
	// Unreal leaves many settings files blank, which is no fault.
	if !slices.Contains(data, '=') {
		return nil, nil
	}
	r, err := newReader(path, data)
	if err != nil {
		return nil, err
	}
	var listed []model.Tag
	var errs []error
	// since holds where in the list a tag's mentions begin to count, after the last line that removed it.
	since := map[model.Tag]int{}
	next := 0
	for line := range strings.Lines(r.text) {
		text := strings.TrimLeft(line, " \t+.-!")
		sign, offset := strings.TrimSpace(line[:len(line)-len(text)]), next+len(line)-len(text)
		next += len(line)
		key, _, _ := strings.Cut(text, "=")
		if key = strings.TrimSpace(key); !strings.EqualFold(key, "GameplayTagList") && !strings.EqualFold(key, "RestrictedGameplayTagList") {
			continue
		}
		if sign == "!" {
			listed, since = nil, map[model.Tag]int{}
			continue
		}
		entry, err := r.property(strings.TrimSpace(text), offset)
		switch tag := model.Tag(entry.get("Tag").word()); {
		case err != nil:
			errs = append(errs, err)
		case !tag.Valid() || shortened(string(tag)) != string(tag):
			errs = append(errs, r.source.ErrorAt(offset, `%s is not a tag; expected (Tag="A.B")`, quoted(string(tag))))
		case sign == "-":
			since[model.Fold(tag)] = len(listed)
		default:
			listed = append(listed, tag)
		}
	}
	var tags []model.Tag
	for i, tag := range listed {
		if i >= since[model.Fold(tag)] {
			tags, since[model.Fold(tag)] = append(tags, tag), len(listed)
		}
	}
	const mostErrors = 20
	return tags, errors.Join(errs[:min(len(errs), mostErrors)]...)
}

// WithParents returns tags and the parents that they imply, each once and sorted, for a dropdown.
func WithParents(tags []model.Tag) []model.Tag {
	spellings := map[model.Tag]model.Tag{}
	for _, tag := range tags {
		for rest := tag; rest != ""; rest = rest[:max(0, strings.LastIndexByte(string(rest), '.'))] {
			if key := model.Fold(rest); spellings[key] == "" && rest.Valid() {
				spellings[key] = rest
			}
		}
	}
	var sorted []model.Tag
	for _, key := range slices.Sorted(maps.Keys(spellings)) {
		sorted = append(sorted, spellings[key])
	}
	return sorted
}

// MayListTags reports whether a file is worth asking for [Tags], by its name.
func MayListTags(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ini") }
