package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

// cage is a thin wall round the square from -200 to 200, with solids strewn inside.
func (s *stage) cage(random *rand.Rand) {
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	s.add(0, 0, outline(physics.Segment, -200, -200, 200, -200, 200, 200), static, group("solid"))
	s.add(-200.05, 0, box(0.1, 400), static, group("solid"))
	for i := range 25 {
		s.add(float64(-192+16*i), 200.5, box(16, 1), static, group("solid"))
	}
	for range 30 {
		shapes := []physics.Shape{
			box(between(1, 60), between(1, 60)), circle(between(2, 25)),
			outline(physics.Polygon, 0, 0, between(10, 70), 0, between(0, 70), between(-60, -5)),
		}
		o := s.add(between(-180, 130), between(-120, 200), shapes[random.IntN(len(shapes))], static, group("solid"))
		if random.IntN(3) == 0 {
			s.ok(o.SetAngle(between(0, 6)))
		}
	}
}

func TestCharacterIsNeverInOrThroughASolid(t *testing.T) {
	solids := physics.Filter{Hits: []string{"solid"}}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := newStage(t, []float64{900, 900, 0, -900}[seed%4])
		s.cage(random)
		round := seed%3 == 0
		figure := box(12, 16)
		if round {
			figure = circle(7)
		}
		hero := s.add(0, -185, figure, character)
		vx := 0.0
		for frame := range 500 {
			if random.IntN(12) == 0 {
				speed := math.Pow(10, 6*random.Float64()-1)
				vx = random.NormFloat64() * speed
				s.ok(hero.SetVelocity(vx, random.NormFloat64()*speed))
			}
			s.run(1, s.walk(hero, vx))
			m := hero.Motion()
			inside := s.QueryBox(m.X, m.Y, 12-0.03, 16-0.03, solids)
			if round {
				inside = s.QueryCircle(m.X, m.Y, 7-0.015, solids)
			}
			if len(inside) > 0 || !(math.Abs(m.X) < 200 && math.Abs(m.Y) < 200) {
				t.Fatalf("seed %d, frame %d: at %+v, inside %d solids", seed, frame, m, len(inside))
			}
		}
	}
}

// walkers pace and hop on floors of separate tiles. It returns one frame of that.
func walkers(t testing.TB, floors int) func() {
	s := newStage(t, 900)
	tile, walker := s.proto(box(16, 16), static, group("ground")), s.proto(box(12, 16), character, group("walker", "ground"))
	var all []*object
	for floor := range floors {
		for i := range 100 {
			s.spawn(float64(8+16*i), float64(100*floor+8), tile)
		}
		for i := range 50 {
			all = append(all, s.spawn(float64(200+24*i), float64(100*floor-9), walker))
		}
	}
	frame := 0
	return func() {
		frame++
		for i, o := range all {
			vy := o.Motion().VY
			if (frame+i)%90 == 0 {
				vy = -250
			}
			s.ok(o.SetVelocity(float64(90-frame/90%2*180), vy))
		}
		s.run(1)
	}
}

func TestCharactersDoNotAllocate(t *testing.T) {
	frame := walkers(t, 2)
	for range 400 {
		frame()
	}
	if n := testing.AllocsPerRun(100, frame); n > 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func BenchmarkWalkers(b *testing.B) {
	frame := walkers(b, 20)
	for range 200 {
		frame()
	}
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}

func TestMovingBodiesNeverForceACharacterOutOfItsCage(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 2))
		s := newStage(t, []float64{900, 900, 0}[seed%3])
		s.cage(random)
		var movers []*object
		for i := range 6 {
			s.add(float64(40*i-100), -170, box(10, 10))
			movers = append(movers, s.add(float64(60*i-150), 100, box(60, 20), kinematic, func(d *physics.BodyDef) { d.OneWay = i == 0 }))
		}
		s.ok(movers[1].SetSpin(1))
		hero := s.add(0, -185, []physics.Shape{box(12, 16), circle(7)}[seed%2], character)
		for frame := range 600 {
			for _, o := range append(movers, hero) {
				if m := o.Motion(); random.IntN(30) == 0 {
					s.ok(o.SetVelocity(random.NormFloat64()*200-m.X, random.NormFloat64()*200-m.Y+100))
				}
			}
			s.run(1)
			m := hero.Motion()
			if inside := s.QueryCircle(m.X, m.Y, 5.9, physics.Filter{Hits: []string{"solid"}}); len(inside) > 0 || !(math.Abs(m.X) < 200 && math.Abs(m.Y) < 200) {
				t.Fatalf("seed %d, frame %d: at %+v, inside %d solids", seed, frame, m, len(inside))
			}
		}
	}
}
