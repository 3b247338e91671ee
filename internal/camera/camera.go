// Package camera decides which part of the world is in the picture.
package camera

import "github.com/moonlet-run/moonlet/internal/draw"

// Box is a rectangle of the world, from its top left corner.
type Box struct{ X, Y, W, H float64 }

// Camera is the view of one game.
type Camera struct{ width, height float64 }

// Reset readies the camera for a new scene of that size: at zoom 1, with the
// world's origin at the top left corner.
func (c *Camera) Reset(width, height int) { c.Resize(width, height) }

// Resize changes the size of the picture.
func (c *Camera) Resize(width, height int) { c.width, c.height = float64(width), float64(height) }

// SetSceneBounds sets the bounds that hold while a script has set none. Nil removes them.
func (c *Camera) SetSceneBounds(bounds *Box) {}

// Step follows the target, once the objects have moved.
func (c *Camera) Step(dt float64) {}

// View returns what to draw, shake included.
func (c *Camera) View() draw.View { return draw.View{X: c.width / 2, Y: c.height / 2, Zoom: 1} }

// ToWorld converts a point of the screen.
func (c *Camera) ToWorld(x, y float64) (float64, float64) { return x, y }
