package source

import (
	"slices"
	"strings"

	"wbpsm/model"
)

var withoutSeparators = strings.NewReplacer(" ", "", "_", "", "-", "")

// Choice returns which value of an enumeration a word spells, or -1. The word is a name, in any case and with or
// without its type and its prefix, or else Unreal's number for it.
func Choice(word string, choices model.Choices) int {
	name := withoutSeparators.Replace(word[strings.LastIndexByte(word, ':')+1:])
	prefix := strings.TrimSuffix(choices.Prefix, "_")
	if at := slices.IndexFunc(choices.Names, func(known string) bool {
		return strings.EqualFold(name, known) || prefix != "" && strings.EqualFold(name, prefix+known)
	}); at >= 0 {
		return at
	}
	number, isNumber := model.ParseNumber(word)
	return slices.IndexFunc(choices.Numbers, func(known int) bool { return isNumber && float64(known) == number })
}
