package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// Raycast returns the first shape on the line between two points. A ray that starts
// inside a shape hits it at distance 0, with a normal against the ray. Of two equally
// near objects the older is hit.
//
// Like all queries, it sees every write so far but no pending object, and finds
// nothing if a number is NaN.
func (w *World) Raycast(x1, y1, x2, y2 float64, filter Filter) (Hit, bool) {
	if anyNaN(x1, y1, x2, y2) {
		return Hit{}, false
	}
	from := geom.Vec{X: bounded(x1), Y: bounded(y1)}
	move := rayTo(from, x2, y2)
	tip := geom.NewConvex(0, from)
	var hit Hit
	nearest := 1.0
	w.eachPiece(tip.Bounds.Grow(leastOverlap), move, filter, func(b *body, met placedPiece) float64 {
		fraction, normal, ok := geom.Cast(&tip, met.shape, geom.Vec{}, move, 0)
		if !ok || fraction > nearest || fraction == nearest && hit.Object != nil && b.serial >= hit.Object.Serial() {
			return nearest
		}
		if fraction == 0 && move != (geom.Vec{}) {
			normal = move.Mult(1 / move.Length())
		} else if b.proto.grid != nil && !met.piece.sensor {
			v := b.visitBy(&tip, move.Mult(fraction))
			normal, _ = v.entry(met.shape, false, normal, geom.Vec{}, 0)
		}
		at := from.Add(move.Mult(fraction))
		nearest, hit = fraction, Hit{b.object, at.X, at.Y, 0 - normal.X, 0 - normal.Y, fraction * move.Length(), met.piece.name}
		return nearest
	})
	return hit, hit.Object != nil
}

// rayTo returns the way to a point, cut short at the limit of the world.
func rayTo(from geom.Vec, x, y float64) geom.Vec {
	const huge = 1e300
	move := geom.Vec{X: max(-huge, min(x, huge)), Y: max(-huge, min(y, huge))}.Sub(from)
	if longest := max(math.Abs(move.X), math.Abs(move.Y)); longest > 2*objmgr.MaxMagnitude {
		return move.Mult(2 * objmgr.MaxMagnitude / longest)
	}
	return move
}

// QueryPoint returns the objects with a shape that holds the point, oldest first.
func (w *World) QueryPoint(x, y float64, filter Filter) []*objmgr.BaseObject {
	return w.QueryCircle(x, y, 0, filter)
}

// QueryCircle returns the objects with a shape in or on the circle, oldest first.
func (w *World) QueryCircle(x, y, radius float64, filter Filter) []*objmgr.BaseObject {
	if anyNaN(x, y, radius) || radius < 0 {
		return nil
	}
	area := geom.NewConvex(min(radius, 4*objmgr.MaxMagnitude), geom.Vec{X: bounded(x), Y: bounded(y)})
	return w.overlapping(&area, filter)
}

// QueryBox returns the objects with a shape in or on the box, oldest first.
func (w *World) QueryBox(centreX, centreY, width, height float64, filter Filter) []*objmgr.BaseObject {
	if anyNaN(centreX, centreY, width, height) || width < 0 || height < 0 {
		return nil
	}
	centre := geom.Vec{X: bounded(centreX), Y: bounded(centreY)}
	half := geom.Vec{X: min(width/2, 4*objmgr.MaxMagnitude), Y: min(height/2, 4*objmgr.MaxMagnitude)}
	area := geom.NewRectangle(geom.Box{Min: centre.Sub(half), Max: centre.Add(half)})
	return w.overlapping(&area, filter)
}

func anyNaN(values ...float64) bool { return slices.ContainsFunc(values, math.IsNaN) }

func (w *World) overlapping(area *geom.Convex, filter Filter) []*objmgr.BaseObject {
	var objects []*objmgr.BaseObject
	w.eachPiece(area.Bounds, geom.Vec{}, filter, func(b *body, met placedPiece) float64 {
		if !area.Bounds.Contains(met.shape.Bounds) || len(area.Points) == 1 {
			if gap, _ := geom.Gap(area, met.shape, geom.Vec{}); gap > 1e-9 {
				return 1
			}
		}
		objects = append(objects, b.object)
		return -1
	})
	slices.SortFunc(objects, func(a, b *objmgr.BaseObject) int { return cmp.Compare(a.Serial(), b.Serial()) })
	return objects
}

// eachPiece visits the pieces near a moving box. Visit answers as for [body.walk].
func (w *World) eachPiece(box geom.Box, move geom.Vec, filter Filter, visit func(*body, placedPiece) float64) {
	path := geom.NewPath(box, move)
	w.fileStale()
	w.pass++
	for _, o := range filter.Ignore {
		if b := bodyOf(o); b != nil {
			b.pass = w.pass
		}
	}
	w.layers.each(filter.Hits, func(l *layer) {
		l.index.Search(&path, func(b *body) bool {
			if b.pass == w.pass {
				return true
			}
			b.pass = w.pass
			b.walk(box, move, func(met placedPiece) float64 {
				if met.piece.sensor && !filter.Sensors {
					return 1
				}
				return visit(b, met)
			})
			return true
		})
	})
}

// fileStale shows the layers where written bodies are now. It leaves their fat boxes
// alone, so that a game runs the same whether or not anything queries it.
func (w *World) fileStale() {
	for _, b := range w.stale.list {
		if box := b.bounds(); b.strayed || !b.fat.Contains(box) {
			b.strayed = true
			b.layer.index.Put(&b.handle, b, box)
		}
	}
	w.stale.clear()
}
