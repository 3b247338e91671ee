package physics

import (
	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// Tiles are measured one by one, so a shape that crosses a floor meets sides and
// corners that lie inside it. A visit tells those from the outer surface.
type visit struct {
	grid   *Grid
	origin geom.Vec
	shape  *geom.Convex
	shift  geom.Vec // of shape
	dip    float64  // how deep in a one-way tile the shape can have come from above
}

func (b *body) visitBy(shape *geom.Convex, shift geom.Vec) visit {
	return visit{grid: b.proto.grid, origin: b.pose().at, shape: shape, shift: shift}
}

// hidden reports whether solid tiles cover a point, or one-way tiles that the shape
// is on. Those also cover what is under them, as far as the shape dips.
func (v *visit) hidden(at, normal geom.Vec) bool {
	box := geom.Surround(at)
	box.Min.Y -= v.dip
	return !v.grid.each(v.origin, box, func(tile *piece, corner geom.Vec) bool {
		local := at.Sub(corner)
		if tile.oneWay {
			local.Y = min(local.Y, tile.Bounds.Max.Y)
		}
		return tile.sensor || !tile.Covers(local, normal) || tile.oneWay && !v.isOn(tile, corner, at)
	})
}

// isOn is false for a one-way tile that the shape is passing through, or is under.
func (v *visit) isOn(tile *piece, corner, at geom.Vec) bool {
	gap, _ := geom.Gap(v.shape, &tile.Convex, v.shift.Sub(corner))
	top := min(at.Y, corner.Y+tile.Bounds.Max.Y)
	return gap >= -2*oneWayDepth-v.dip && gap < margin && v.shape.Bounds.Centre().Y+v.shift.Y-v.dip <= top
}

// coveredBy is like hidden, but counts every one-way tile, or none.
func (v *visit) coveredBy(oneWay bool, at, normal geom.Vec) bool {
	return !v.grid.each(v.origin, geom.Surround(at), func(tile *piece, corner geom.Vec) bool {
		return tile.sensor || tile.oneWay && !oneWay || !tile.Covers(at.Sub(corner), normal)
	})
}

// shows reports whether a tile is met on the outer surface, by a normal toward it.
// A deck is a one-way tile that may bear the shape: only its top is a surface.
func (v *visit) shows(tile *geom.Convex, deck bool, normal geom.Vec) bool {
	return tile.Shows(normal.Neg(), v.shape, v.shift, func(at, out geom.Vec) bool {
		if deck {
			return !facesUp(out) || v.coveredBy(true, at, out)
		}
		return v.hidden(at, out)
	})
}

func (v *visit) outerFace(tile *geom.Convex, deck bool) (geom.Face, bool) {
	slack := 0.0
	if deck {
		slack = v.dip
	}
	return tile.OuterFace(v.shape, v.shift, slack, func(at, out geom.Vec) bool {
		if deck {
			return !facesUp(out) || v.coveredBy(false, at, out)
		}
		return v.hidden(at, out)
	})
}

// mend moves a manifold, from the shape toward a tile, to the outer surface. It is
// false if the tile has none there.
func (v *visit) mend(m *geom.Manifold, tile *geom.Convex, deck bool) bool {
	if v.shows(tile, deck, m.Normal) {
		return true
	}
	face, found := v.outerFace(tile, deck)
	if !found {
		return false
	}
	var outer geom.Manifold
	if outer.CollideFace(v.shape, face, margin); outer.Count > 0 {
		*m = outer
	}
	return outer.Count > 0
}

// entry mends the normal with which a shape, partway through a move, has come depth
// deep into a tile. It is false if the shape was only going along under the surface.
func (v *visit) entry(tile *geom.Convex, deck bool, normal, start geom.Vec, depth float64) (geom.Vec, bool) {
	if v.shows(tile, deck, normal) {
		return normal, true
	}
	face, found := v.outerFace(tile, deck)
	if !found {
		return normal, false
	}
	const rounding = 1e-6
	before, after := face.Height(v.shape, start), face.Height(v.shape, v.shift)
	if before <= rounding-depth || after >= before-rounding {
		return normal, false
	}
	return face.Normal.Neg(), true
}

// wayOut finds the shortest way, along an axis, that takes a buried shape clear of
// all solid tiles. Where that is too far to find, it is up.
func (v *visit) wayOut() (way geom.Vec, distance float64) {
	ways := [...]geom.Vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}}
	var gone [len(ways)]float64
	for budget := 2048; budget > 0; {
		nearest := 0
		for i := range gone {
			if gone[i] < gone[nearest] {
				nearest = i
			}
		}
		way, distance = ways[nearest], gone[nearest]
		shift, back := way.Mult(distance), v.shape.Support(way.Neg())
		v.grid.each(v.origin, v.shape.Bounds.Shift(shift), func(tile *piece, corner geom.Vec) bool {
			if gap, _ := geom.Gap(v.shape, &tile.Convex, shift.Sub(corner)); gap < -leastOverlap && !tile.sensor && !tile.oneWay {
				gone[nearest] = max(gone[nearest], tile.Support(way).Add(corner).Sub(back).Dot(way))
			}
			budget--
			return budget > 0
		})
		if gone[nearest] == distance && budget > 0 {
			return way, distance
		}
	}
	return ways[0], max(gone[0], margin)
}
