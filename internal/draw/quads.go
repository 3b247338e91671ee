package draw

// Tessellator turns lists into quads. It holds the glyphs that it has drawn.
type Tessellator struct{}

// Quads returns the list's picture at a moment of its tick, from 0 to 1. The
// result is valid until the next call.
func (t *Tessellator) Quads(list *List, moment float64) []Quad { return nil }
