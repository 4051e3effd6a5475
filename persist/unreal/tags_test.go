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

func TestTagsAreReadFromUntidyFiles(t *testing.T) {
	for text, want := range map[string][]model.Tag{
		"+GameplayTagList=(Tag=\"Old\")\n!GameplayTagList=ClearArray\n+GameplayTagList=(Tag=\"New\")": {"New"},
		"+GameplayTagList=(Tag=\"Size\",DevComment=\"Gr\xF6\xDFe\")":                                  {"Size"},
		"":         nil,
		"\r\n\r\n": nil,
	} {
		tags, err := unreal.Tags("A.ini", []byte(text))
		persisttest.Must(t, err)
		expectNear(t, "the tags of "+text, tags, want)
	}
}

func TestTagsSurviveABadLine(t *testing.T) {
	tags, err := unreal.Tags("A.INI", []byte("GameplayTagList=(Tag=\"A.B\nGameplayTagList=(Tag=\".C\")\nGameplayTagList=(Tag=\"A.C\")"))
	expectNear(t, "tags", tags, []model.Tag{"A.C"})
	if err == nil || strings.Count(err.Error(), "\n") != 1 || !strings.Contains(err.Error(), "A.INI:1:22: ") || !strings.Contains(err.Error(), `A.INI:2:1: ".C" is not a tag`) {
		t.Errorf("the error is %v", err)
	}
}
