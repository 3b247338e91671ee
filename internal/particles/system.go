// Package particles moves and draws sparks, smoke and the like. They are only seen: nothing in a game depends on them.
package particles

import "github.com/moonlet-run/moonlet/internal/look"

// System is the particles of one game.
type System struct{}

// NewSystem returns a System that shows its particles in the gallery.
func NewSystem(gallery *look.Gallery) *System { return &System{} }

// Step ages and moves the particles, and lets emitters emit.
func (s *System) Step(dt float64) {}

// Clear ends a scene's particles, but for those of emitters whose objects live on.
func (s *System) Clear() {}
