package geom

import (
	"errors"
	"math"
	"slices"
)

// Errors of Decompose.
var (
	ErrFlat     = errors.New("a polygon needs an area, but its points lie on one line: use a segment for a line")
	ErrCrossing = errors.New("a polygon's edges must not cross or touch each other: list the points in order around the outline")
)

// Decompose cuts a simple polygon, in either winding, into convex ones.
func Decompose(outline []Vec) ([]Convex, error) {
	ring := simplify(slices.Clone(outline))
	if len(ring) < 3 {
		return nil, ErrFlat
	}
	if crossesItself(ring) {
		return nil, ErrCrossing
	}
	area := 0.0
	for i := 2; i < len(ring); i++ {
		area += bend(ring[0], ring[i-1], ring[i]) / 2
	}
	if math.Abs(area) < 1e-6 {
		return nil, ErrFlat
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	rings := [][]Vec{ring}
	if !isConvex(ring) {
		if rings = triangulate(ring); rings == nil {
			return nil, ErrCrossing
		}
		rings = mergeAll(rings)
	}
	var pieces []Convex
	for _, r := range rings {
		if r = simplify(r); len(r) >= 3 {
			pieces = append(pieces, NewConvex(0, r...))
		}
	}
	if len(pieces) == 0 {
		return nil, ErrFlat
	}
	return pieces, nil
}

func bend(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(b)) }

func corner(ring []Vec, i int) (before, at, after Vec) {
	return ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]
}

// simplify drops repeated points, and those at which the outline does not turn.
func simplify(ring []Vec) []Vec {
	for before := 0; before != len(ring); {
		before = len(ring)
		for i := len(ring) - 1; i >= 0 && len(ring) >= 3; i-- {
			a, b, c := corner(ring, i)
			if a.Distance(b) < 1e-6 || math.Abs(bend(a, b, c)) <= 1e-10*a.Distance(b)*b.Distance(c) {
				ring = slices.Delete(ring, i, i+1)
			}
		}
	}
	return ring
}

func isConvex(ring []Vec) bool {
	for i := range ring {
		if bend(corner(ring, i)) < 0 {
			return false
		}
	}
	return true
}

func crossesItself(ring []Vec) bool {
	for i := range ring {
		_, a, b := corner(ring, i)
		for j := i + 2; j < len(ring) && j-i < len(ring)-1; j++ {
			_, c, d := corner(ring, j)
			if bend(a, b, c)*bend(a, b, d) <= 0 && bend(c, d, a)*bend(c, d, b) <= 0 &&
				(Box{a, a}).Union(Box{b, b}).Overlaps(Box{c, c}.Union(Box{d, d})) {
				return true
			}
		}
	}
	return false
}

// triangulate clips ears. It returns nil if rounding leaves none to clip.
func triangulate(ring []Vec) (triangles [][]Vec) {
	for i, tried := 0, 0; len(ring) > 3; i %= len(ring) {
		a, b, c := corner(ring, i)
		inside := func(p Vec) bool {
			return p != a && p != b && p != c && bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && bend(c, a, p) >= 0
		}
		if bend(a, b, c) > 0 && !slices.ContainsFunc(ring, inside) {
			triangles, ring, tried = append(triangles, []Vec{a, b, c}), slices.Delete(ring, i, i+1), 0
		} else if i, tried = i+1, tried+1; tried > len(ring) {
			return nil
		}
	}
	return append(triangles, ring)
}

func mergeAll(rings [][]Vec) [][]Vec {
	for i := 0; i < len(rings); i++ {
		for j := i + 1; j < len(rings); j++ {
			if both := merge(rings[i], rings[j]); both != nil {
				rings[i], rings, j = both, slices.Delete(rings, j, j+1), i
			}
		}
	}
	return rings
}

// merge joins two rings along a shared edge, if the result is convex.
func merge(a, b []Vec) []Vec {
	for i := range a {
		_, from, to := corner(a, i)
		j := slices.Index(b, to)
		if j < 0 || b[(j+1)%len(b)] != from {
			continue
		}
		both := slices.Concat(a[i+1:], a[:i], b[j+1:], b[:j])
		if isConvex(both) {
			return both
		}
	}
	return nil
}
