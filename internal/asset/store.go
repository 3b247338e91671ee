// Package asset loads a game's images, sheets and fonts, and swaps saved ones in place.
package asset

import (
	"github.com/moonlet-run/moonlet/internal/draw"
	"github.com/moonlet-run/moonlet/internal/gamefs"
)

// Store holds the assets of one game. Each getter gives the same pointer for a
// path for the whole run, and never nil: beside an error it gives a visible
// placeholder, which a later good save replaces. The error comes with every call
// until then, and names the path.
type Store struct{}

// NewStore returns an empty Store.
func NewStore(files *gamefs.Files) *Store { return &Store{} }

// Image returns a PNG, JPEG or GIF.
func (s *Store) Image(path string) (*draw.Texture, error) { return &draw.Texture{}, nil }

// Font returns a TrueType or OpenType font. Its placeholder is the built-in one.
func (s *Store) Font(path string) (*draw.Font, error) { return &draw.Font{}, nil }

// Sheet returns Aseprite's JSON export, with its image.
func (s *Store) Sheet(path string) (*Sheet, error) { return &Sheet{}, nil }

// Reload swaps in the saved assets among paths, and returns those that were in
// use. A broken or deleted one leaves the old in use, and is in the error.
func (s *Store) Reload(paths []string) (reloaded []string, err error) { return nil, nil }
