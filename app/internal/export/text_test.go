package export_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"wbpsm/app/internal/export"
	"wbpsm/model"
	"wbpsm/persist/persisttest"
)

// awkward holds strings that have a special meaning in one of the formats.
var awkward = []string{
	`"`, "'", "\n", "\r\n", "\t", "\x00", "\x1b", "\u0085", "\u2028", "\u202e", "\uffff", `\`, `\\`, `\|`, "??/", "*/", "/*", "//",
	")", "(", ",", "]]>", "-->", "<!--", "<b>", "</text>", "<br>", "&amp;", "&", "%%", "%%{init}%%", "|", "`", "```", "**", "_", "__",
	"~~", "[a](b)", "![", "# ", "1. ", "- ", "$$", ";", ":", ":::", "#35;", "{", "}", "[*]", "<<fork>>", "direction LR", "end note",
	" as ", "style", "www.a.com", "http://a.com", "a@b.com", " ",
	"class", "true", "FALSE", "MAX", "_MAX", "NULL", "EOF", "errno", "min", "2", "_2", "A", "a", "é", "待機", "😀",
}

func awkwardText(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 4).Draw(t, "text"), "")
}

// jobWithText returns a machine that has a text as a state's name and note, and as a key, a function, a clip and a sticky note.
func jobWithText(text string) export.Job {
	def := definitionWith(text, "Other")
	first := def.States[0]
	def.InitialState, first.DesignerNotes, first.AnimationName = first.StateName, text, model.ClipName(text)
	def.Transitions = []*model.Transition{{
		ID: 1, FromState: "Other", ToState: first.StateName, DesignerNotes: text,
		ConditionFunctionName: model.FunctionName(text), Rules: []model.Rule{{Key: model.KeyName(text)}},
	}}
	def.Layout.Groups = []model.GroupBox{{Title: text, Box: model.Box{Y: 300, Width: 2000}}}
	def.Layout.Notes = []model.Note{{Text: text, Box: model.Box{Y: 400, Width: 300, Height: 200}}}
	return export.Job{Bundle: model.BundleOf(def)}
}

// visible leaves out what each format is free to show as a space, or cannot hold.
func visible(text string) string {
	isBlank := func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' || r == unicode.ReplacementChar }
	return strings.Join(strings.FieldsFunc(text, isBlank), " ")
}

// parseXML returns the names of a document's elements, once each, and the text of each element.
func parseXML(t *rapid.T, data []byte) (elements, texts []string) {
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return slices.Compact(slices.Sorted(slices.Values(elements))), texts
		}
		persisttest.Must(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			texts = append(texts, visible(string(token)))
		case xml.Comment, xml.Directive:
			t.Fatalf("there is markup: %s", token)
		}
	}
}

func TestTextStaysTextInSVG(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		text := awkwardText(t)
		elements, texts := parseXML(t, mustWrite(t, "svg", jobWithText(text)).Data)
		known := []string{"pattern", "polygon", "polyline", "rect", "svg", "text", "title"}
		if !slices.Equal(elements, known) || !slices.Contains(texts, visible(strings.ReplaceAll(text, "\uffff", " "))) {
			t.Fatalf("%q gives %v with %q", text, elements, texts)
		}
	})
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	persisttest.Check(t, func(t *rapid.T) {
		text := "x" + awkwardText(t) + "y"
		if rapid.Bool().Draw(t, "bare") && visible(text[1:len(text)-1]) != "" {
			text = text[1 : len(text)-1]
		}
		var page bytes.Buffer
		persisttest.Must(t, markdown.Convert(mustWrite(t, "contract", jobWithText(text)).Data, &page))
		elements, texts := parseXML(t, bytes.ReplaceAll(page.Bytes(), []byte("\uffff"), []byte(" ")))
		cells := len(slices.DeleteFunc(texts, func(cell string) bool { return cell != visible(text) }))
		// The state and its note, the request and its note, the key, the function, the clip with its state, and the enum's state.
		if !slices.Equal(elements, []string{"h1", "h2", "h3", "p", "table", "tbody", "td", "th", "thead", "tr"}) || cells < 9 {
			t.Fatalf("%q is in %d cells of\n%s", text, cells, &page)
		}
	})
}

func TestTextStaysTextInMermaid(t *testing.T) {
	const label = `((?:[\pL\pM\pN ,()_.'-]|#\d+;)+)`
	grammar := regexp.MustCompile(`^stateDiagram-v2\n +direction LR\n +state "` + label + `" as s1\n +state "Other" as s2\n` +
		` +\[\*\] --> s1\n +s2 --> s1 : ` + label + `\n +note right of s1 : ` + label + `\n$`)
	entity := regexp.MustCompile(`#\d+;`)
	persisttest.Check(t, func(t *rapid.T) {
		text := awkwardText(t)
		data := string(mustWrite(t, "mermaid", jobWithText(text)).Data)
		labels := grammar.FindStringSubmatch(data)
		if labels == nil || strings.Count(data, "direction ") != 1 {
			t.Fatalf("%q gives\n%s", text, data)
		}
		for _, label := range []string{labels[1], labels[3]} {
			if got := html.UnescapeString(entity.ReplaceAllString(label, "&$0")); visible(got) != visible(text) {
				t.Fatalf("%q reads as %q", text, got)
			}
		}
	})
}

func TestTextStaysTextInJSON(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		text := awkwardText(t)
		var got struct {
			States []struct{ StateName, DesignerNotes string }
		}
		persisttest.Must(t, json.Unmarshal(mustWriteLossy(t, "unreal", jobWithText(text)).Data, &got))
		if state := got.States[0]; state.StateName != text || state.DesignerNotes != text {
			t.Fatalf("%q reads as %q", text, state)
		}
	})
}

var entryLine = regexp.MustCompile(`(?m)^\t([A-Z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*) UMETA\(DisplayName = ("(?:[^"\\\n]|\\["\\?])*")\),$`)

func TestEveryNameGivesALegalEntryOfItsOwn(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.Custom(awkwardText), 1, 40).Draw(t, "names")
		names = append(names, names[0], strings.ToUpper(names[0]))
		header := string(mustWrite(t, "header", export.Job{Bundle: model.BundleOf(definitionWith(names...))}).Data)
		entries, seen := entryLine.FindAllStringSubmatch(header, -1), map[string]bool{"true": true, "false": true, "max": true}
		if len(entries) != len(names) {
			t.Fatalf("%d of %d lines are entries:\n%s", len(entries), len(names), header)
		}
		for i, entry := range entries {
			lower := strings.ToLower(entry[1])
			shown, err := strconv.Unquote(strings.ReplaceAll(entry[2], `?\?/`, "??/"))
			if seen[lower] || strings.HasSuffix(lower, "_max") || err != nil || visible(shown) != visible(names[i]) {
				t.Fatalf("%q gives %s", names[i], entry[0])
			}
			seen[lower] = true
		}
	})
}

func TestEntriesStayCloseToTheirNames(t *testing.T) {
	def := definitionWith("A B", "A_B", "class", "ERROR", "2D", "Désactivé", "待機", "Zoom_MAX", "true", "?")
	header := mustWrite(t, "header", export.Job{Bundle: model.BundleOf(def)})
	var got []string
	for _, entry := range entryLine.FindAllStringSubmatch(string(header.Data), -1) {
		got = append(got, entry[1])
	}
	if want := "A_B_2 A_B Class Error State_2d Desactive U5F85u6A5F Zoom_MAX_State True_State State"; strings.Join(got, " ") != want {
		t.Errorf("the entries are %v, want %s", got, want)
	}
}

func TestTheHeaderCompiles(t *testing.T) {
	compiler, err := exec.LookPath("g++")
	if err != nil {
		t.Skip("there is no g++")
	}
	names := slices.Clone(awkward)
	for _, name := range awkward {
		names = append(names, "x"+name, name+name)
	}
	folder := persisttest.Files{
		"CoreMinimal.h": "#include <cerrno>\n#include <cstdio>\ntypedef unsigned char uint8;\n" +
			"#define UENUM(...)\n#define UMETA(...)\n#define MAX 1\n#define min 2\n",
		"My Lamp.generated.h": "",
		"main.cpp": "#include \"My Lamp.h\"\nstatic_assert(int(EWbpUntitledState::Last) == " + strconv.Itoa(len(names)) +
			", \"\");\n",
	}.Write(t)
	job := export.Job{Bundle: model.BundleOf(definitionWith(append(names, "Last")...)), Path: filepath.Join(folder, "My Lamp.h")}
	_, _, err = format(t, "header").Save(t.Context(), job)
	persisttest.Must(t, err)
	compile := exec.Command(compiler, "-std=c++14", "-Wall", "-Werror", "-fsyntax-only", filepath.Join(folder, "main.cpp"))
	if output, err := compile.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
