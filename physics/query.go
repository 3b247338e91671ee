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
	path := geom.NewPath(tip.Bounds.Grow(leastOverlap), move)
	var hit Hit
	nearest := math.Inf(1)
	w.eachPiece(&path, filter, func(b *body, shape *geom.Convex, name string) bool {
		fraction, normal, ok := geom.Cast(&tip, shape, geom.Vec{}, move, 0)
		if !ok || fraction > nearest || fraction == nearest && b.serial >= hit.Object.Serial() {
			return true
		}
		if fraction == 0 && move != (geom.Vec{}) {
			normal = move.Mult(1 / move.Length())
		}
		at := from.Add(move.Mult(fraction))
		nearest, hit = fraction, Hit{b.object, at.X, at.Y, 0 - normal.X, 0 - normal.Y, fraction * move.Length(), name}
		return true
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
	path := geom.NewPath(area.Bounds, geom.Vec{})
	w.eachPiece(&path, filter, func(b *body, shape *geom.Convex, _ string) bool {
		if !area.Bounds.Contains(shape.Bounds) || len(area.Points) == 1 {
			if gap, _ := geom.Gap(area, shape, geom.Vec{}); gap > 1e-9 {
				return true
			}
		}
		objects = append(objects, b.object)
		return false
	})
	slices.SortFunc(objects, func(a, b *objmgr.BaseObject) int { return cmp.Compare(a.Serial(), b.Serial()) })
	return objects
}

// eachPiece visits the pieces near a path. Visit returns false to skip the rest of a body.
func (w *World) eachPiece(path *geom.Path, filter Filter, visit func(*body, *geom.Convex, string) bool) {
	w.fileStale()
	w.pass++
	for _, o := range filter.Ignore {
		if b := bodyOf(o); b != nil {
			b.pass = w.pass
		}
	}
	w.layers.each(filter.Hits, func(l *layer) {
		l.index.Search(path, func(b *body) bool {
			if b.pass == w.pass {
				return true
			}
			b.pass = w.pass
			shapes := b.shapesAt(b.pose())
			for i := range shapes {
				piece := &b.proto.pieces[i]
				if (filter.Sensors || !piece.sensor) && path.Meets(&shapes[i].Bounds) && !visit(b, &shapes[i], piece.name) {
					break
				}
			}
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
