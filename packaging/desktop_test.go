package packaging

import (
	"encoding/xml"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/replay"
)

const appID = "app.wbpsm.editor"

func TestEveryKindOfFileOpensFromTheLinuxDesktop(t *testing.T) {
	var info struct {
		Types []struct {
			Name string `xml:"type,attr"`
			Glob struct {
				Pattern string `xml:"pattern,attr"`
			} `xml:"glob"`
		} `xml:"mime-type"`
	}
	persisttest.Must(t, xml.Unmarshal([]byte(persisttest.Content(t, "linux/"+appID+".xml")), &info))
	typeOf := map[string]string{}
	for _, declared := range info.Types {
		typeOf[declared.Glob.Pattern] = declared.Name
	}
	entry := persisttest.Content(t, "linux/"+appID+".desktop")
	endings := []string{replay.Ending}
	for kind := range model.ImageFile {
		endings = append(endings, kind.Ending())
	}
	for _, ending := range endings {
		if name := typeOf["*"+ending]; name == "" {
			t.Errorf("*%s has no type", ending)
		} else if !strings.Contains(entry, name+";") {
			t.Errorf("the desktop entry lacks %s", name)
		}
	}
}

// A desktop matches a window to its icon by this name.
func TestTheApplicationHasOneID(t *testing.T) {
	for path, want := range map[string]string{
		"../FyneApp.toml":  `ID = "` + appID + `"`,
		"../app/app.go":    `appID = "` + appID + `"`,
		"linux/install.sh": "id=" + appID + "\n",
		"macos/Info.plist": "<string>" + appID + "</string>",
	} {
		if !strings.Contains(persisttest.Content(t, path), want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}
