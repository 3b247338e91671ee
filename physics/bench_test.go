package physics_test

import (
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

// pile drops balls into a box that a paddle stirs.
func pile(t testing.TB, balls int) (*stage, []*object) {
	s := newStage(t, 900)
	s.add(0, 650, box(600, 100), static)
	s.add(-250, 0, box(100, 1400), static)
	s.add(250, 0, box(100, 1400), static)
	s.ok(s.add(0, 480, box(200, 12), kinematic).SetSpin(1))
	ball, all := s.proto(circle(5)), make([]*object, balls)
	for i := range all {
		row := i / 32
		all[i] = s.spawn(float64(-188+i%32*12+row%2*3), float64(460-row*12), ball)
	}
	return s, all
}

func BenchmarkPile(b *testing.B) {
	s, _ := pile(b, 1000)
	s.run(300)
	b.ReportAllocs()
	for b.Loop() {
		s.run(1)
	}
}

func BenchmarkRestingBoxes(b *testing.B) {
	s := newStage(b, 900)
	s.floor()
	for i := range 1000 {
		s.add(float64(i%100*19-950), float64(-8-i/100*16), box(16, 16))
	}
	s.run(300)
	for b.Loop() {
		s.run(1)
	}
}

func BenchmarkBullets(b *testing.B) {
	s := newStage(b, 0)
	target := &objmgr.Behaviour{OnCollisionState: func(_, other *object, _ objmgr.CollisionState, _ *objmgr.Contact) error {
		other.Destroy()
		return nil
	}}
	for i := range 20 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 10)
		s.add(300*cos, 300*sin, circle(10), static, group("target")).SetBehaviour(target)
	}
	shot, fired := s.proto(circle(2), kinematic, sensor, group("bullet", "target")), 0.0
	fire := func() {
		for range 50 {
			fired++
			sin, cos := math.Sincos(fired * 2.399963)
			o := s.spawn(0, 0, shot)
			o.SetLifetime(4)
			s.ok(o.SetVelocity(120*cos, 120*sin))
		}
	}
	s.run(300, fire)
	b.ReportAllocs()
	for b.Loop() {
		s.run(1, fire)
	}
}
