package export_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/persist/persisttest"
)

// wbpsm has an Unreal plugin of its own, which has none of the third-party plugin's limits.
func TestEveryMessageSaysWhichPluginItMeans(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	persisttest.Must(t, err)
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		persisttest.Must(t, err)
		for node := range ast.Preorder(file) {
			if text, ok := node.(*ast.BasicLit); ok && strings.Contains(strings.ToLower(text.Value), "the plugin") {
				t.Errorf("%s: %s does not say which plugin", path, text.Value)
			}
		}
	}
}
