package physics

import (
	"math"

	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// mostPiecesNear bounds the work for a body that covers a vast part of a grid.
const mostPiecesNear = 1 << 16

// placedPiece is a piece, and its shape in world space.
type placedPiece struct {
	shape *geom.Convex
	piece *piece
}

// piecesNear returns the pieces whose bounds meet a box, with the body at a pose.
// They last until the next call of this, walk or shapesAt on the body.
func (b *body) piecesNear(box geom.Box, at pose) []placedPiece {
	b.near = b.near[:0]
	g := b.proto.grid
	if g == nil {
		shapes := b.shapesAt(at)
		for i := range shapes {
			if box.Overlaps(shapes[i].Bounds) {
				b.near = append(b.near, placedPiece{&shapes[i], &b.proto.pieces[i]})
			}
		}
		return b.near
	}
	b.placed = at
	g.each(at.at, box, func(tile *piece, corner geom.Vec) bool {
		shape := b.tileStore(len(b.near))
		shape.Place(&tile.Convex, corner, geom.Vec{X: 1})
		b.near = append(b.near, placedPiece{shape, tile})
		return len(b.near) < mostPiecesNear
	})
	return b.near
}

// each visits the pieces whose bounds meet a box, with their cells' corners, for a
// grid at origin. It is false if visit stopped it, by returning false.
func (g *Grid) each(origin geom.Vec, box geom.Box, visit func(tile *piece, corner geom.Vec) bool) bool {
	from, to := box.Min.Sub(origin).Sub(g.extent.Max), box.Max.Sub(origin).Sub(g.extent.Min)
	left, right := cellsBetween(from.X/g.cell.X, to.X/g.cell.X, g.columns)
	top, bottom := cellsBetween(from.Y/g.cell.Y, to.Y/g.cell.Y, g.rows)
	const blockEnd = 1<<blockShift - 1
	for row := top; row <= bottom; row = row | blockEnd + 1 {
		for column := left; column <= right; column = column | blockEnd + 1 {
			if g.filled[g.block(column, row)] == 0 {
				continue
			}
			for r := row; r <= min(bottom, row|blockEnd); r++ {
				for c := column; c <= min(right, column|blockEnd); c++ {
					kind := g.cells[r*g.columns+c]
					if kind != 0 && !g.kinds[kind].each(origin.Add(g.corner(c, r)), box, visit) {
						return false
					}
				}
			}
		}
	}
	return true
}

func (k *tileKind) each(corner geom.Vec, box geom.Box, visit func(*piece, geom.Vec) bool) bool {
	for i := range k.pieces {
		if tile := &k.pieces[i]; box.Overlaps(tile.Bounds.Shift(corner)) && !visit(tile, corner) {
			return false
		}
	}
	return true
}

// cellsBetween returns the whole numbers in a range that are also below count.
func cellsBetween(from, to float64, count int) (first, last int) {
	const rounding = 1e-6
	from, to = math.Ceil(from-rounding), math.Floor(to+rounding)
	if !(from <= to && to >= 0 && from < float64(count)) {
		return 0, -1
	}
	return int(max(from, 0)), int(min(to, float64(count-1)))
}

// walk visits the body's pieces that a box meets as it moves. Visit returns the
// fraction of the move that still matters, or less than 0 to stop. A grid's tiles come
// roughly in the order met, some more than once, and each shape lasts only for its visit.
func (b *body) walk(box geom.Box, move geom.Vec, visit func(placedPiece) float64) {
	path, g, at := geom.NewPath(box, move), b.proto.grid, b.pose()
	if g == nil {
		shapes := b.shapesAt(at)
		for i := range shapes {
			if path.Meets(&shapes[i].Bounds) && visit(placedPiece{&shapes[i], &b.proto.pieces[i]}) < 0 {
				return
			}
		}
		return
	}
	from, until := box.Crossing(move, b.bounds().Grow(margin))
	// A stride is long enough that few cells are looked at twice.
	const cellsInStride = 8
	size := g.cell.Mult(cellsInStride).Add(box.Half().Add(g.extent.Half()).Mult(2))
	stride := min(1, size.X/math.Abs(move.X), size.Y/math.Abs(move.Y))
	shape := b.tileStore(0)
	for step := 0.0; from+step*stride <= until; step++ {
		start, end := from+step*stride, min(from+(step+1)*stride, until)
		part := box.Shift(move.Mult(start)).Union(box.Shift(move.Mult(end)))
		g.each(at.at, part, func(tile *piece, corner geom.Vec) bool {
			if bounds := tile.Bounds.Shift(corner); path.Meets(&bounds) {
				shape.Place(&tile.Convex, corner, geom.Vec{X: 1})
				until = min(until, visit(placedPiece{shape, tile}))
			}
			return until >= 0
		})
		if end >= until {
			return
		}
	}
}

func (b *body) tileStore(i int) *geom.Convex {
	if i == len(b.tiles) {
		b.tiles = append(b.tiles, new(geom.Convex))
	}
	return b.tiles[i]
}
