package engine

import "github.com/moonlet-run/moonlet/internal/draw"

// Picture returns the draw list of the last frame. It is valid until the next call.
func (g *Game) Picture() *draw.List {
	settings := g.Settings()
	g.picture.Reset()
	g.picture.Width, g.picture.Height, g.picture.Background = settings.Width, settings.Height, settings.Background
	g.picture.View = g.World.Camera.View()
	g.World.Gallery.Build(&g.picture, g.Frame())
	return &g.picture
}

// FinalPicture is Picture for a run that has ended. If that was in frame 0, which
// has no Draw hooks, it runs them first.
func (g *Game) FinalPicture() (*draw.List, error) {
	var err error
	if g.Frame() == 0 {
		err = g.between(func() error { g.Lua.Draw(); return nil })
	}
	return g.Picture(), err
}

// AppendOverlay adds the bodies and their contacts to the last Picture.
func (g *Game) AppendOverlay(list *draw.List) {
	g.World.Gallery.AppendOverlay(list, g.Frame(), g.World.Physics)
}
