package engine

import (
	"errors"
	"slices"
)

// Reloaded says what a reload did.
type Reloaded struct {
	// Files are those that were in use and had changed.
	Files []string
	// Objects is how many objects they reached.
	Objects int
	// Refusal is why the saved files were not taken. The old ones then run on.
	Refusal error
}

// Reload takes in saved files between two frames, together with any that an
// earlier refusal left waiting. The error is that of the hooks which it ran.
func (g *Game) Reload(paths []string) (Reloaded, error) {
	var result Reloaded
	err := g.between(func() error {
		g.waiting = slices.Compact(slices.Sorted(slices.Values(append(g.waiting, paths...))))
		if result.Files, result.Objects, result.Refusal = g.Lua.Reload(g.waiting); result.Refusal != nil {
			return nil
		}
		g.waiting = nil
		if g.World.NextScene == "" {
			g.World.NextScene = g.stage.stalled
		}
		return errors.Join(g.World.Objects.Settle(), g.switchScene())
	})
	return result, err
}
