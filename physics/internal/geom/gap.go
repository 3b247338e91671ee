package geom

import "math"

// Gap returns how far a, moved by shift, is from b, and the unit direction from a
// toward b. An overlap is negative. Between two polygons that are apart corner to
// corner, the result is less than the true distance, but still positive.
func Gap(a, b *Convex, shift Vec) (gap float64, normal Vec) {
	switch {
	case len(a.Points) == 1:
		gap, normal = b.distanceTo(a.Points[0].Add(shift))
		normal = normal.Neg()
	case len(b.Points) == 1:
		gap, normal = a.distanceTo(b.Points[0].Sub(shift))
	default:
		gap, normal = coreGap(a, b, shift)
	}
	return gap - a.Radius - b.Radius, normal
}

// distanceTo gives the signed distance from the core to p, and the way toward p.
func (c *Convex) distanceTo(p Vec) (float64, Vec) {
	if len(c.Points) == 1 {
		return lengthAndWay(p.Sub(c.Points[0]), Vec{Y: -1})
	}
	face, height := 0, -math.MaxFloat64
	for i, n := range c.normals {
		if h := p.Sub(c.Points[i]).Dot(n); h > height {
			face, height = i, h
		}
	}
	normal := c.normals[face]
	if height < 0 && len(c.Points) > 2 {
		return height, normal
	}
	start, end, along := c.Points[face], c.after(face), normal.Perp()
	switch {
	case p.Sub(start).Dot(along) < 0:
		return lengthAndWay(p.Sub(start), normal)
	case p.Sub(end).Dot(along) > 0:
		return lengthAndWay(p.Sub(end), normal)
	}
	return height, normal
}

func lengthAndWay(v, fallback Vec) (float64, Vec) {
	length := math.Sqrt(v.Dot(v))
	if length < 1e-12 {
		return 0, fallback
	}
	return length, v.Mult(1 / length)
}

// clearestFace finds the face of c that other, moved by shift, is farthest outside.
func (c *Convex) clearestFace(other *Convex, shift Vec) (face int, gap float64) {
	gap = -math.MaxFloat64
	for i, n := range c.normals {
		origin, lowest := c.Points[i].Sub(shift), math.MaxFloat64
		for _, p := range other.Points {
			if h := p.Sub(origin).Dot(n); h < lowest {
				lowest = h
			}
		}
		if lowest > gap {
			face, gap = i, lowest
		}
	}
	return face, gap
}

func coreGap(a, b *Convex, shift Vec) (float64, Vec) {
	face, gap := a.clearestFace(b, shift.Neg())
	normal := a.normals[face]
	if face, other := b.clearestFace(a, shift); other > gap {
		gap, normal = other, b.normals[face].Neg()
	}
	if gap < -1e-9 || len(a.Points) > 2 && len(b.Points) > 2 {
		return gap, normal
	}
	// A capsule's ends are round, so the nearest way may follow no face.
	gap, byFace := math.MaxFloat64, normal
	for _, p := range a.Points {
		if d, way := b.distanceTo(p.Add(shift)); d < gap {
			gap, normal = d, way.Neg()
		}
	}
	for _, p := range b.Points {
		if d, way := a.distanceTo(p.Sub(shift)); d < gap {
			gap, normal = d, way
		}
	}
	if gap < 1e-8 {
		normal = byFace // a point on a line is on neither side of it
	}
	return gap, normal
}

// Cast moves a from the shift start by move, and finds the fraction of the move at
// which it is first depth deep in b. The normal points from a toward b. The
// fraction is 0 only if a is that deep already.
func Cast(a, b *Convex, start, move Vec, depth float64) (fraction float64, normal Vec, hit bool) {
	// The gap is a convex function of time, so Newton's steps never pass the root.
	const steps = 40
	tolerance := 1e-7 + 1e-15*(math.Abs(move.X)+math.Abs(move.Y))
	for step := range steps {
		gap, way := Gap(a, b, start.Add(move.Mult(fraction)))
		closing := move.Dot(way)
		if gap += depth; gap <= tolerance {
			if step == 0 || closing > 0 && b.Radius+a.Radius > 0 {
				normal = way
			}
			return fraction, normal, true
		}
		if closing <= 0 {
			break
		}
		if fraction, normal = fraction+gap/closing, way; fraction > 1 {
			break
		}
	}
	return 0, Vec{}, false
}
