package physics

import (
	"math"

	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// Distances between solid shapes, in pixels.
const (
	margin      = 0.5  // the solver watches shapes that are this near
	touchGap    = 0.02 // they begin to touch
	releaseGap  = 0.25 // they cease to, so that a tremble is no new contact
	oneWayDepth = 0.5  // this deep in a one-way body still counts as above it
)

// leastOverlap keeps shapes that only share an edge from counting as overlapping.
const leastOverlap = 1e-6

// catchUp renews the solver's points for bodies that were put somewhere since the
// last step, and wakes what they lean on or carry.
func (w *World) catchUp() {
	w.pass++
	for _, b := range w.stirred.list {
		if b.layer == nil {
			continue
		}
		b.rouseNeighbours()
		if b.role == Kinematic && !b.jumped && !b.leapt() {
			continue
		}
		for _, p := range b.pairs {
			if p.pass != w.pass && blocks(p.bodies[0], p.bodies[1]) && p.allowed() {
				p.pass = w.pass
				w.measure(p, p.bodies[0].startPose(), p.bodies[1].startPose())
			}
		}
		b.rouseNeighbours()
	}
}

// updatePairs finds which pairs of the bodies that moved are touching.
func (w *World) updatePairs() {
	w.pass++
	for _, b := range w.stirred.list {
		for i := len(b.pairs) - 1; i >= 0; i-- {
			if p := b.pairs[i]; p.pass != w.pass {
				p.pass = w.pass
				w.updatePair(p)
			}
		}
	}
}

func (w *World) updatePair(p *pair) {
	a, b := p.bodies[0], p.bodies[1]
	if p.live == 0 && len(p.points) == 0 && p.swept != w.frame && a.layer != nil && b.layer != nil && a.fat.Overlaps(b.fat) {
		reach := a.proto.reach + b.proto.reach + margin
		if a.pose().at.DistanceSq(b.pose().at) > reach*reach {
			p.held = false
			return
		}
	}
	wasTouching, allowed := p.touching, p.allowed()
	if p.solved != w.frame && (w.dt >= minStep || !wasTouching) {
		p.impulse = 0
	}
	near := allowed && a.fat.Overlaps(b.fat)
	if near {
		p.touching = w.measure(p, a.pose(), b.pose())
	} else {
		p.touching, p.held = false, false
		w.dropPoints(p)
	}
	// A push or a sweep shows that they met, even if they are apart again.
	if allowed && !wasTouching && (p.swept == w.frame || p.solved == w.frame && p.impulse > 0) {
		p.touching = true
	}
	switch {
	case p.touching:
		w.list(p)
		if !wasTouching && len(p.points) > 0 {
			w.work.solved = append(w.work.solved, p)
			a.rouse()
			b.rouse()
		}
	case !near && p.live == 0:
		w.removePair(p)
	}
}

// measure finds the pair's solver points and its deepest touch, if it has one.
func (w *World) measure(p *pair, poseA, poseB pose) (touching bool) {
	a, b := p.bodies[0], p.bodies[1]
	if len(a.joints) > 0 && a.tiedTo(b) {
		w.dropPoints(p)
		return false
	}
	w.work.old = append(w.work.old, p.points...)
	old := w.work.old
	p.points = p.points[:0]
	shapesA, shapesB := a.shapesAt(poseA), b.shapesAt(poseB)
	blocking, oneWay := blocks(a, b), a.proto.def.OneWay || b.proto.def.OneWay
	reach := touchGap
	if p.touching {
		reach = releaseGap
	}
	var m geom.Manifold
	bestRank, bestGap, held := 0, -math.MaxFloat64, false
	for i := range shapesA {
		box := shapesA[i].Bounds.Grow(margin)
		if len(shapesB) > 1 && !box.Overlaps(b.fat) && poseB == b.pose() {
			continue
		}
		for j := range shapesB {
			if !box.Overlaps(shapesB[j].Bounds) {
				continue
			}
			pieceA, pieceB := &a.proto.pieces[i], &b.proto.pieces[j]
			solid := blocking && !pieceA.sensor && !pieceB.sensor
			limit := -leastOverlap
			if m.Collide(&shapesA[i], &shapesB[j], margin); m.Count == 0 {
				continue
			}
			if solid {
				if oneWay && !p.bears(&m, &shapesA[i], &shapesB[j]) || m.Grazing {
					continue
				}
				limit, held = reach, oneWay
				p.addPoints(&m, i, j, old)
			}
			gap, at := m.Gaps[0], m.Points[0]
			if m.Count == 2 {
				gap, at = deeper(&m)
			}
			touches := gap < limit
			if rank := rankOf(touches, solid); rank > bestRank || rank == bestRank && gap < bestGap {
				bestRank, bestGap, touching = rank, gap, touches
				p.touch = touch{at, m.Normal, max(0, -gap), [2]*piece{pieceA, pieceB}}
			}
		}
	}
	p.held = held
	w.releasePoints(old)
	w.work.old = emptied(old)
	return touching
}

// rankOf orders what a hook might be told of: a solid touch, a sensor's, and then a
// solid near miss, which may have been a push.
func rankOf(touches, solid bool) (rank int) {
	if touches {
		rank += 2
	}
	if solid {
		rank++
	}
	return rank
}

// deeper reduces two points to one: their middle if they are level.
func deeper(m *geom.Manifold) (gap float64, at geom.Vec) {
	switch lean := m.Gaps[0] - m.Gaps[1]; {
	case lean > releaseGap:
		return m.Gaps[1], m.Points[1]
	case lean < -releaseGap:
		return m.Gaps[0], m.Points[0]
	}
	return min(m.Gaps[0], m.Gaps[1]), m.Points[0].Lerp(m.Points[1], 0.5)
}

// addPoints takes over, from old, the contacts that were at the same places.
func (p *pair) addPoints(m *geom.Manifold, pieceA, pieceB int, old []point) {
	// Heaps of many-sided bodies would otherwise make points without bound.
	const mostPoints = 64
	for end := 0; end < m.Count && len(p.points) < mostPoints; end++ {
		next := point{pointID{uint16(pieceA), uint16(pieceB), uint16(end)}, m.Points[end], m.Normal, m.Gaps[end], nil}
		for i := range old {
			if old[i].id == next.id {
				next.contact, old[i].contact = old[i].contact, nil
				break
			}
		}
		p.points = append(p.points, next)
	}
}

// facesUp reports whether a surface with this normal can be stood on.
func facesUp(normal geom.Vec) bool { return normal.Y < -0.5 }

// bears decides whether a one-way piece is solid to the other. At the piece's edge,
// it turns a sideways manifold into an upward one.
func (p *pair) bears(m *geom.Manifold, shapeA, shapeB *geom.Convex) bool {
	deck, rider, sign := p.bodies[0], p.bodies[1], 1.0
	if !deck.proto.def.OneWay || rider.proto.def.OneWay && rider.motion.Y > deck.motion.Y {
		deck, rider, shapeA, shapeB, sign = rider, deck, shapeB, shapeA, -1
	}
	normal := m.Normal.Mult(sign)
	if p.held && facesUp(normal) {
		return true
	}
	// Moved by this, the deck is where it was relative to the rider a step ago.
	back := rider.placed.at.Sub(rider.last.at).Sub(deck.placed.at.Sub(deck.last.at))
	height := shapeA.Bounds.Min.Y - shapeB.Bounds.Max.Y
	wasAbove := height+back.Y >= -oneWayDepth
	if facesUp(normal) {
		gap, way := geom.Gap(shapeA, shapeB, back)
		return back.Dot(normal) <= touchGap && (wasAbove || gap >= -oneWayDepth && facesUp(way))
	}
	if gap, _ := geom.Gap(shapeA, shapeB, geom.Vec{}); gap > -leastOverlap || !wasAbove && !p.held {
		return false
	}
	if p.held && height < -shapeB.HalfThickness() {
		return false // it has rolled off the end
	}
	m.Normal, m.Count, m.Gaps[0], m.Grazing = geom.Vec{Y: -sign}, 1, height, false
	m.Points[0].Y = shapeA.Bounds.Min.Y
	return true
}
