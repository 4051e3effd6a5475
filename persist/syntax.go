package persist

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"

	"wbpsm/persist/source"
)

// This file reads single nodes of the tree of JSON values.

// stringOf returns the text of a JSON string, and whether the node is one.
func stringOf(node *hujson.Value) (string, bool) {
	literal, ok := node.Value.(hujson.Literal)
	if !ok || literal.Kind() != '"' {
		return "", false
	}
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1]), true
	}
	return literal.String(), true
}

// wordOf returns a number, a bool or a string as text, so that quotes make no difference.
func wordOf(node *hujson.Value) string {
	if s, ok := stringOf(node); ok {
		return s
	}
	literal, _ := node.Value.(hujson.Literal)
	return string(literal)
}

func isNull(node *hujson.Value) bool { return node.Value.Kind() == 'n' }

func memberNamed(object *hujson.Object, name string) *hujson.ObjectMember {
	for i := range object.Members {
		if strings.EqualFold(wordOf(&object.Members[i].Name), name) {
			return &object.Members[i]
		}
	}
	return nil
}

// fieldOf returns the value of an object's member, or nil if the node is no object or lacks it.
func fieldOf(node *hujson.Value, name string) *hujson.Value {
	if object, ok := node.Value.(*hujson.Object); ok {
		if found := memberNamed(object, name); found != nil {
			return &found.Value
		}
	}
	return nil
}

func describe(node *hujson.Value) string {
	switch value := node.Value.(type) {
	case hujson.Literal:
		return source.Excerpt(string(value))
	case *hujson.Array:
		return "a list"
	default:
		return "an object"
	}
}
