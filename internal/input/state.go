package input

import "github.com/moonlet-run/moonlet/internal/scene"

// State is the controls and actions as one frame sees them.
type State struct{}

// Begin takes in a frame's snapshot.
func (s *State) Begin(snapshot Snapshot) {}

// UseScene takes the actions of a scene that has been loaded or edited. before is
// nil for the first one.
func (s *State) UseScene(before, after []scene.Action) {}

// Pointer returns the mouse's place in logical pixels of the screen.
func (s *State) Pointer() (x, y float64) { return 0, 0 }
