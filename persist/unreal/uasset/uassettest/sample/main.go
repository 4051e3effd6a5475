// Command sample writes a small Unreal project into a folder, for the manual's picture of a Widget Blueprint.
// It takes its art from the showcase, so run it from the top of the repository.
package main

import (
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"

	ut "wbpsm/persist/unreal/uasset/uassettest"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func texture(name, art string) *ut.Package {
	file, err := os.Open(filepath.Join("examples/main-menu/images", art))
	check(err)
	decoded, err := png.Decode(file)
	check(err)
	check(file.Close())
	pixels := image.NewNRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return ut.NewTexture(ut.UE427, name, ut.Texture{Pixels: pixels})
}

// menu returns a blueprint with a logo above a column of buttons. It fades in and out.
func menu(name string, buttons ...string) *ut.Package {
	const width, second = 720, 60000
	b := ut.NewBlueprint(ut.UE427, name, "")
	b.Defaults.Set(ut.Enum("DesignSizeMode", "EDesignPreviewSizeMode::Custom"), ut.Vector2D("DesignTimeSize", width, 500))
	root := b.Root("CanvasPanel", "Root")
	place := func(class, name string, y, w, h float32, properties ...ut.Property) *ut.Export {
		widget, slot := b.Child(root, class, name, properties...)
		slot.Set(ut.Struct("LayoutData", "AnchorData",
			ut.Struct("Offsets", "Margin", ut.Float("Left", (width-w)/2), ut.Float("Top", y), ut.Float("Right", w), ut.Float("Bottom", h))))
		return widget
	}
	place("Image", "Logo", 30, 600, 160, ut.Brush("Brush", b.Import("Texture2D", "/Game/Art/T_Logo")))
	brush := func(name string) ut.Property {
		margin := ut.Struct("Margin", "Margin",
			ut.Float("Left", 0.25), ut.Float("Top", 0.25), ut.Float("Right", 0.25), ut.Float("Bottom", 0.25))
		return ut.Brush(name, b.Import("Texture2D", "/Game/Art/T_Button"), ut.Enum("DrawAs", "ESlateBrushDrawType::Box"), margin)
	}
	style := ut.Struct("WidgetStyle", "ButtonStyle", brush("Normal"), brush("Hovered"), brush("Pressed"))
	for i, label := range buttons {
		button := place("Button", label, 230+float32(i)*84, 300, 68, style)
		b.Child(button, "TextBlock", label+"Label", ut.Text("Text", label))
	}
	b.Animate("FadeIn", "Root", "RenderOpacity", ut.Key{Value: 0}, ut.Key{Tick: second / 2, Value: 1})
	b.Animate("FadeOut", "Root", "RenderOpacity", ut.Key{Value: 1}, ut.Key{Tick: second / 4, Value: 0})
	return b.Package
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: sample FOLDER")
	}
	for name, content := range map[string]string{
		"Emberwake.uproject":              "{}",
		"Content/Art/T_Logo.uasset":       texture("T_Logo", "logo.png").String(),
		"Content/Art/T_Button.uasset":     texture("T_Button", "button.png").String(),
		"Content/UI/WBP_MainMenu.uasset":  menu("WBP_MainMenu", "Play", "Options", "Quit").String(),
		"Content/UI/WBP_PauseMenu.uasset": menu("WBP_PauseMenu", "Resume", "Quit").String(),
	} {
		path := filepath.Join(os.Args[1], name)
		check(os.MkdirAll(filepath.Dir(path), 0o777))
		check(os.WriteFile(path, []byte(content), 0o666))
	}
}
