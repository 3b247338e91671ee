// Package sim holds the state of a running game that is not Lua's.
package sim

import (
	"math/rand/v2"

	"github.com/moonlet-run/moonlet/internal/asset"
	"github.com/moonlet-run/moonlet/internal/camera"
	"github.com/moonlet-run/moonlet/internal/gamefs"
	"github.com/moonlet-run/moonlet/internal/input"
	"github.com/moonlet-run/moonlet/internal/level"
	"github.com/moonlet-run/moonlet/internal/look"
	"github.com/moonlet-run/moonlet/internal/particles"
	"github.com/moonlet-run/moonlet/internal/save"
	"github.com/moonlet-run/moonlet/internal/sound"
	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/physics"
)

// World is what scripts act on.
type World struct {
	Files     *gamefs.Files
	Objects   *objmgr.Manager
	Physics   *physics.World
	Assets    *asset.Store
	Input     input.State
	Sound     *sound.Board
	Camera    camera.Camera
	Gallery   look.Gallery
	Particles *particles.System
	Save      *save.Store
	// Level is the scene's map, or nil.
	Level  *level.Level
	Random rand.PCG
	Clock  Clock
	Limits Limits
	// Epoch is the Unix time at which the game began, as os.time sees it.
	Epoch int64

	// Scene is the name of the running scene, and NextScene of one that a script
	// has asked for.
	Scene, NextScene string

	Quitting bool
	ExitCode int
}

// Moment notes the clock and the dice, and returns what sets them back to that.
func (w *World) Moment() (restore func()) {
	clock, random := w.Clock, w.Random
	return func() { w.Clock, w.Random = clock, random }
}
