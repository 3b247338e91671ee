package physics

import (
	"math"

	"github.com/moonlet-run/moonlet/physics/internal/geom"
)

// drifters lists the kinematic bodies with a velocity, which the manager moves without
// notice. One that can meet nothing for a while coasts: a frame only counts down its time.
type drifters struct {
	bodies []*body
	left   []float64 // seconds until each must be looked at
}

func (b *body) listDrifter() {
	d, m := &b.world.drifters, b.motion
	drifts := b.layer != nil && b.proto.def.Type == Kinematic && (m.VX != 0 || m.VY != 0 || m.Spin != 0)
	if b.coasting && (!drifts || m.Spin != 0) {
		b.stir()
	}
	switch {
	case drifts && b.drifter == 0:
		d.bodies, d.left = append(d.bodies, b), append(d.left, 0)
		b.drifter = int32(len(d.bodies))
	case drifts:
		d.left[b.drifter-1] = 0
	case b.drifter != 0:
		d.bodies[len(d.bodies)-1].drifter = b.drifter
		d.bodies, d.left, b.drifter = swapOut(d.bodies, b.drifter-1), swapOut(d.left, b.drifter-1), 0
	}
}

func (w *World) stirDrifters() {
	left := w.drifters.left
	for i := countDown(left, 0, w.dt); i < len(left); i = countDown(left, i+1, w.dt) {
		if b := w.drifters.bodies[i]; b.alone() {
			left[i] = b.timeInFat(b.bounds().Grow(margin))
		} else {
			b.stir()
		}
	}
}

// countDown takes dt from each time from a place on, and stops at the first that runs out.
func countDown(left []float64, from int, dt float64) int {
	for i := from; i < len(left); i++ {
		rest := left[i] - dt
		if rest <= 0 {
			return i
		}
		left[i] = rest
	}
	return len(left)
}

// tryCoasting lets a body coast until it leaves its fat box, or nears a static partner.
func (b *body) tryCoasting() {
	if b.drifter == 0 || len(b.joints) > 0 || b.proto.def.Bullet || b.motion.Spin != 0 && !b.proto.round {
		return
	}
	if b.written && len(b.pairs) > 0 {
		return // the next write would only stir it again
	}
	for _, p := range b.pairs {
		if other := p.other(b); p.live != 0 || p.touching || other.role != Static || other.layer == nil || other.proto.grid != nil {
			return
		}
	}
	box := b.bounds().Grow(margin)
	time := b.timeInFat(box)
	for _, p := range b.pairs {
		if from, until := box.Crossing(b.velocity().Mult(time), p.other(b).fat); from <= until {
			time *= from
		}
	}
	if len(b.pairs) == 0 || time > b.world.dt {
		b.coasting, b.world.drifters.left[b.drifter-1] = true, time
	}
}

// timeInFat is for how long a box that goes with the body is sure to stay in the fat one.
func (b *body) timeInFat(box geom.Box) float64 {
	const longest = 8 // seconds; it bounds the rounding that a countdown gathers
	m := b.motion
	rounding := 1e-6 + 1e-11*(math.Abs(m.X)+math.Abs(m.Y))
	x := timeToEdge(box.Min.X-b.fat.Min.X-rounding, b.fat.Max.X-box.Max.X-rounding, m.VX)
	y := timeToEdge(box.Min.Y-b.fat.Min.Y-rounding, b.fat.Max.Y-box.Max.Y-rounding, m.VY)
	return min(x, y, longest)
}

func timeToEdge(below, above, speed float64) float64 {
	switch {
	case below <= 0 || above <= 0:
		return 0
	case speed < 0:
		return below / -speed
	case speed > 0:
		return above / speed
	}
	return math.MaxFloat64
}

// alone is true while a coasting body is still far from everything.
func (b *body) alone() bool {
	return b.coasting && len(b.pairs) == 0 && b.fat.Contains(b.bounds().Grow(margin))
}

// coastsOn reports whether a coasting body that was moved may go on so. Its time is then out of date.
func (b *body) coastsOn() bool {
	if !b.coasting || b.motion.Angle != b.last.angle || !b.alone() {
		return false
	}
	b.world.drifters.left[b.drifter-1] = 0
	return true
}

func (b *body) stopCoasting() {
	w := b.world
	b.coasting, w.drifters.left[b.drifter-1] = false, 0
	b.last = pose{b.pose().at.Sub(b.velocity().Mult(w.dt)), b.motion.Angle}
}

// recallCoasters has the next step look at what was coasting past a static body that has changed.
func (b *body) recallCoasters() {
	if b.role != Static {
		return
	}
	for _, p := range b.pairs {
		if other := p.other(b); other.coasting {
			b.world.drifters.left[other.drifter-1] = 0
		}
	}
}
