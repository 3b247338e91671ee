package physics

import (
	"math"

	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// Tiles are measured one by one, so a shape that crosses a floor meets sides and
// corners that lie inside it. A visit tells those from the outer surface.
type visit struct {
	grid   *Grid
	origin geom.Vec
	shape  *geom.Convex
	shift  geom.Vec // of shape
}

func (b *body) visitBy(shape *geom.Convex, shift geom.Vec) visit {
	return visit{b.proto.grid, b.pose().at, shape, shift}
}

func (v *visit) hidden(at, normal geom.Vec) bool {
	return !v.grid.each(v.origin, geom.Surround(at), func(tile *piece, corner geom.Vec) bool {
		return tile.sensor || !tile.Covers(at.Sub(corner), normal) || tile.oneWay && !v.isOn(tile, corner, at)
	})
}

// isOn is false for a one-way tile that the shape is passing through, or is under.
func (v *visit) isOn(tile *piece, corner, at geom.Vec) bool {
	gap, _ := geom.Gap(v.shape, &tile.Convex, v.shift.Sub(corner))
	return gap >= -2*oneWayDepth && v.shape.Bounds.Centre().Y+v.shift.Y <= at.Y
}

// shows reports whether a tile is met on the outer surface, by a normal toward it.
func (v *visit) shows(tile *geom.Convex, normal geom.Vec) bool {
	return tile.Shows(normal.Neg(), v.shape, v.shift, v.hidden)
}

// mend moves a manifold, from the shape toward a tile, to the outer surface. It is
// false if the tile has none there.
func (v *visit) mend(m *geom.Manifold, tile *geom.Convex) bool {
	if v.shows(tile, m.Normal) {
		return true
	}
	face, found := tile.OuterFace(v.shape, v.shift, v.hidden)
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
func (v *visit) entry(tile *geom.Convex, normal, start geom.Vec, depth float64) (geom.Vec, bool) {
	if v.shows(tile, normal) {
		return normal, true
	}
	face, found := tile.OuterFace(v.shape, v.shift, v.hidden)
	if !found {
		return normal, false
	}
	const rounding = 1e-6
	before, after := face.Height(v.shape, start), face.Height(v.shape, v.shift)
	return face.Normal.Neg(), before > rounding-depth && after < before-rounding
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
	return ways[0], math.Max(gone[0], margin)
}
