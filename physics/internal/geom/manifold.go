package geom

// Manifold is where two shapes touch, or nearly do.
type Manifold struct {
	Normal Vec // from the first shape toward the second
	Count  int
	Points [2]Vec // midway between the surfaces, in a stable order
	Gaps   [2]float64
	// Grazing is true when two faces meet only at their very ends, as a box that
	// slides over a row of tiles meets the side of the next one.
	Grazing bool
}

const grazingOverlap = 0.3

// Collide fills m with the points at which a and b are less than margin apart.
func (m *Manifold) Collide(a, b *Convex, margin float64) {
	gap, normal := Gap(a, b, Vec{})
	m.Normal, m.Count, m.Grazing = normal, 0, false
	if gap >= margin {
		return
	}
	if len(a.Points) > 1 && len(b.Points) > 1 {
		m.clip(a, b, margin)
	}
	if m.Count == 0 {
		m.Count, m.Gaps[0], m.Points[0] = 1, gap, Meeting(a, b, Vec{}, normal, gap)
	}
}

// Meeting returns one point between a, moved by shift, and b, given their [Gap].
func Meeting(a, b *Convex, shift, normal Vec, gap float64) Vec {
	onA := a.Support(normal).Add(shift).Add(normal.Mult(gap / 2))
	if len(a.Points) == 1 {
		return onA
	}
	onB := b.Support(normal.Neg()).Sub(normal.Mult(gap / 2))
	if len(b.Points) == 1 {
		return onB
	}
	offA, _ := b.distanceTo(onA)
	offB, _ := a.distanceTo(onB.Sub(shift))
	if offA-b.Radius <= offB-a.Radius {
		return onA
	}
	return onB
}

// edge is a face seen along a normal: where its ends lie across it, and how high.
type edge struct{ from, to, fromHeight, toHeight float64 }

func (e edge) heightAt(across float64) float64 {
	if e.to-e.from < 1e-9 {
		return e.fromHeight
	}
	return e.fromHeight + (e.toHeight-e.fromHeight)*(across-e.from)/(e.to-e.from)
}

// facing returns the face of c that looks most along way, and how squarely.
func (c *Convex) facing(way, normal, origin Vec) (edge, float64) {
	face, best := 0, -2.0
	for i, n := range c.normals {
		if d := n.Dot(way); d > best {
			face, best = i, d
		}
	}
	p, q, side := c.Points[face].Sub(origin), c.after(face).Sub(origin), normal.Perp()
	if p.Dot(side) > q.Dot(side) {
		p, q = q, p
	}
	return edge{p.Dot(side), q.Dot(side), p.Dot(normal), q.Dot(normal)}, best
}

func (m *Manifold) clip(a, b *Convex, margin float64) {
	normal, origin := m.Normal, a.Points[0]
	ofA, squareA := a.facing(normal, normal, origin)
	ofB, squareB := b.facing(normal.Neg(), normal, origin)
	if max(squareA, squareB) < 0.9999 {
		return
	}
	from, to := max(ofA.from, ofB.from), min(ofA.to, ofB.to)
	m.Grazing = a.Radius+b.Radius == 0 && min(squareA, squareB) > 0.99 &&
		to-from < min(grazingOverlap, (ofA.to-ofA.from)/2, (ofB.to-ofB.from)/2)
	if to < from {
		return
	}
	for _, across := range [2]float64{from, to} {
		top, bottom := ofA.heightAt(across)+a.Radius, ofB.heightAt(across)-b.Radius
		if bottom-top < margin {
			m.Points[m.Count] = origin.Add(normal.Perp().Mult(across)).Add(normal.Mult((top + bottom) / 2))
			m.Gaps[m.Count] = bottom - top
			m.Count++
		}
	}
}
