// Package sound is the simulation's side of audio: what is playing, by game time,
// and the events that tell a speaker so.
package sound

import "github.com/moonlet-run/moonlet/internal/gamefs"

// Event is one instruction to a speaker.
type Event struct{}

// Board is the sounds of one game.
type Board struct{}

// NewBoard returns a silent Board.
func NewBoard(files *gamefs.Files) *Board { return &Board{} }

// Step begins a frame that lasts that many real seconds, and drops events that no host has taken.
func (b *Board) Step(seconds float64) {}

// TakeEvents returns the events since the last call.
func (b *Board) TakeEvents() []Event { return nil }

// Reload swaps in the saved sounds among paths, and returns those that were in
// use. A broken one leaves the old in use, and is in the error.
func (b *Board) Reload(paths []string) (reloaded []string, err error) { return nil, nil }
