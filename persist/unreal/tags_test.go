package unreal_test

import (
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal"
)

func TestTagsAreThoseThatAFileLists(t *testing.T) {
	tags, err := unreal.Tags("Tags.ini", []byte(fixture(t, "Tags.ini")))
	persisttest.Must(t, err)
	expectNear(t, "tags", tags, []model.Tag{"UI.Menu.Open", "Audio.Click"})
	expectNear(t, "with parents", unreal.WithParents(tags), []model.Tag{"Audio", "Audio.Click", "UI", "UI.Menu", "UI.Menu.Open"})
}

func TestAFoldersTagsSurviveABadLine(t *testing.T) {
	tags, err := unreal.FolderTags(persisttest.Files{
		"Config/Tags/A.INI": "GameplayTagList=(Tag=\"A.B\nGameplayTagList=(Tag=\".C\")\nGameplayTagList=(Tag=\"A.C\")",
		"Cleared.ini":       "+GameplayTagList=(Tag=\"Old\")\n!GameplayTagList=ClearArray\n+GameplayTagList=(Tag=\"New\")",
		"Empty.ini":         "",
		"Blank.ini":         "\r\n\r\n",
		"Western.ini":       "+GameplayTagList=(Tag=\"Size\",DevComment=\"Gr\xF6\xDFe\")",
		".hidden/B.ini":     "GameplayTagList=(Tag=\"Hidden\")",
	}.Write(t))
	expectNear(t, "tags", tags, []model.Tag{"A", "A.C", "New", "Size"})
	if err == nil || strings.Count(err.Error(), "\n") != 1 || !strings.Contains(err.Error(), "A.INI:1:22: ") || !strings.Contains(err.Error(), `A.INI:2:1: ".C" is not a tag`) {
		t.Errorf("the error is %v", err)
	}
}
