// Package webpage writes a machine as one HTML file that plays it offline. The file holds the engine as WebAssembly, the resolved
// documents with their images and fonts, and a script that paints on two canvases.
package webpage

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/app/licences"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime"
)

//go:embed assets built
var files embed.FS

// ErrNoPlayer is the error of a program that was built without the player.
var ErrNoPlayer = errors.New("this wbpsm was built without its web player; " +
	"build it with `make build`, or run `make web-player` before `go build`")

// enginePieceSize is the size of the engine's data blocks. The page unpacks each one while the browser reads the next.
const enginePieceSize = 256 << 10

// Page is what a page is made from.
type Page struct {
	Title   string
	Program *runtime.Program
	// Corners holds the places of each definition's nodes, in the order of its states.
	Corners map[model.Document][]geom.Point
	// These are as in [player.Content].
	OpeningEvent    model.EventName
	Scripts         []player.Script
	OpensWithScript bool
	Backdrop        palette.Backdrop
	// Progress, if set, receives the fraction of the work that is done.
	Progress func(fraction float64)
}

// HasPlayer reports whether the program was built with the player, without which it can write no page.
func HasPlayer() bool { return asset("built/wasm_exec.js") != "" }

// asset returns "" for a file that was not built. A browser hashes a script after it has turned its line endings into LF.
func asset(name string) string {
	data, _ := files.ReadFile(name)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Write returns the HTML.
func (p *Page) Write(ctx context.Context) ([]byte, error) {
	engine, err := files.ReadFile("built/player.wasm.gz")
	if err != nil || !HasPlayer() {
		return nil, ErrNoPlayer
	}
	packed, err := p.pack(ctx)
	if err != nil {
		return nil, err
	}
	content, err := encodeContent(&packed.content)
	if err != nil {
		return nil, err
	}
	// It is the designer who can mend a page that would not start, so that is found out here.
	started, err := player.New(content, packed.fonts)
	if err != nil {
		return nil, err
	}
	about, err := json.Marshal(started.About())
	if err != nil {
		return nil, err
	}
	// Base64 has no character that could end the element, and a browser decodes it faster than a script could decode anything denser.
	var data strings.Builder
	addData := func(class string, block []byte) {
		encoded := base64.StdEncoding.EncodeToString(block)
		fmt.Fprintf(&data, "<script type=\"application/octet-stream\" class=%q>%s</script>\n", class, encoded)
	}
	for piece := range slices.Chunk(engine, enginePieceSize) {
		addData("engine", piece)
	}
	addData("about", about)
	addData("content", compress(content))
	for _, font := range packed.fonts {
		addData("font", compress(font))
	}
	for _, image := range packed.images {
		addData("image", image)
	}
	style := asset("assets/page.css")
	script := asset("built/wasm_exec.js")
	for _, name := range []string{"unpack", "paint", "controls", "page"} {
		script += asset("assets/" + name + ".js")
	}
	// A worker that is made from a blob has the page's own policy.
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; worker-src blob:; style-src %s; img-src data:; "+
		"base-uri 'none'; form-action 'none'", hashOf(script), hashOf(style))
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(p.Title), "{{policy}}", policy, "{{style}}", style, "{{script}}", script,
		"{{licences}}", licencesHTML(), "{{data}}", data.String(),
	).Replace(asset("assets/page.html"))), nil
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // writing to a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// thirdParty names the work of others that is in the player. A test compares it with what the player imports.
var thirdParty = []string{
	"Go", "Inter (typeface)", "Unicode data", "eliasnaur.com/font", "github.com/agnivade/levenshtein", "github.com/go-text/typesetting",
	"github.com/sergi/go-diff", "golang.org/x/image", "golang.org/x/text",
}

func licencesHTML() string {
	var text strings.Builder
	for _, notice := range licences.All() {
		if slices.Contains(thirdParty, notice.Name) {
			fmt.Fprintf(&text, "<details><summary>%s</summary><pre>%s</pre></details>\n",
				html.EscapeString(notice.Name), html.EscapeString(notice.Text))
		}
	}
	return text.String()
}
