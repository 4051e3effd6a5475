package webpage

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/app/licences"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

func TestEveryFieldReachesThePlayer(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		var sent, received player.Content
		kinds := []model.FileKind{model.DefinitionFile, model.WidgetFile, model.GroupFile, model.AtlasFile, model.ClassFile}
		sent.Files = make([]player.File, 1)
		persisttest.Must(t, new(packed).addDocument(&sent.Files[0], persisttest.Document(t, rapid.SampledFrom(kinds).Draw(t, "kind"))))
		sent.Scripts = []player.Script{{
			Test:     persisttest.Document(t, model.SequenceFile).(*model.Sequence),
			Timeline: persisttest.Document(t, model.TimelineFile).(*model.Timeline),
		}}
		data, err := encodeContent(&sent)
		persisttest.Must(t, err)
		persisttest.Must(t, json.Unmarshal(data, &received))
		leftOut := cmpopts.IgnoreFields(model.Extra{}, "Comments", "Unknown")
		if difference := cmp.Diff(sent, received, cmpopts.EquateEmpty(), leftOut); difference != "" {
			t.Fatal(difference)
		}
	})
}

func TestAPageHoldsNoFolderCommentOrUnknownField(t *testing.T) {
	bundle := persisttest.Files{"secret/A.wbpsm.json": `{
		// secret
		"InitialState": "A", "States": [{"StateName": "A", "Unheard": "secret"}], "Widget": {"Root": {"Image": "Gone.png"}}}`,
	}.Load(t, "secret/A.wbpsm.json")
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	packed, err := (&Page{Program: program}).pack(t.Context())
	persisttest.Must(t, err)
	data, err := encodeContent(&packed.content)
	persisttest.Must(t, err)
	if text := string(data); strings.Contains(text, "secret") || !strings.Contains(text, "A.wbpsm.json") {
		t.Error(text)
	}
}

func TestThePageHasTheLicenceOfEverythingInThePlayer(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}",
		"./wasm")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := list.Output()
	persisttest.Must(t, err)
	for _, module := range xslices.Distinct(strings.Fields(string(out))) {
		if !slices.Contains(thirdParty, module) {
			t.Errorf("the page lacks the licence of %s", module)
		}
	}
	for _, name := range thirdParty {
		if !slices.ContainsFunc(licences.All(), func(notice licences.Notice) bool { return notice.Name == name }) {
			t.Errorf("there is no licence for %s", name)
		}
	}
}
