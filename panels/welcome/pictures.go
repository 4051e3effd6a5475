package welcome

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"

	"wbpsm/canvas"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime"
)

func projectPicture(load func() *model.PartTree) fyne.CanvasObject {
	return widgetPicture(fyne.NewSize(widePicture, wideHeight), 1, func() widgetview.Show { return widgetview.Show{Tree: load()} })
}

func photo(jpeg []byte) fyne.CanvasObject {
	picture := fynecanvas.NewImageFromResource(fyne.NewStaticResource("showcase.jpg", jpeg))
	picture.FillMode, picture.CornerRadius = fynecanvas.ImageFillCover, 8
	picture.SetMinSize(fyne.NewSize(widePicture, wideHeight))
	return picture
}

// widgetPicture draws a widget over at most a share of its width and height. It calls load only once the picture is on the screen,
// so a window that opens with a file does not pay for it.
func widgetPicture(minSize fyne.Size, share float64, load func() widgetview.Show) fyne.CanvasObject {
	load = sync.OnceValue(load)
	return canvas.NewSurface(minSize, func(size geom.Point) *scene.Scene {
		show := load()
		if show.Widget() != nil {
			frame := widgetview.DesignFrame(show.Tree)
			show.Zoom, show.ScreenEdge = share*min(1, size.X/frame.Width(), size.Y/frame.Height()), true
		}
		return canvas.Framed(show, size)
	})
}

// inUse returns how a definition looks once any intro has played, and the game has switched it on.
func inUse(def *model.Definition) widgetview.Show {
	const intro, settling = 450 * time.Millisecond, 550 * time.Millisecond
	bundle := model.BundleOf(def)
	show := widgetview.Show{Tree: bundle.Root.PartTree()}
	program, err := runtime.Compile(bundle, runtime.Options{})
	if err != nil {
		return show
	}
	m := runtime.Start(program)
	if m.Tick(intro) != nil {
		return show
	}
	for _, key := range def.Blackboard {
		if key.WrittenByGame && key.Type == model.TypeBool {
			m.Set(key.Key, runtime.Bool(true))
		}
	}
	var pose runtime.Pose
	if m.Tick(settling) == nil {
		m.Pose(&pose)
	}
	show.Looks = pose.Looks
	return show
}
