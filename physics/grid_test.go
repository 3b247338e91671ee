package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/physics"
)

// ground has its top at y = 64.
func ground(_, row int) int { return where(row >= 4, dirt) }

func (s *stage) restsAt(o *object, x, y float64) {
	s.Helper()
	s.near("x", o.Motion().X, x, 0.3)
	s.near("y", o.Motion().Y, y, 0.3)
}

func TestGridRefusals(t *testing.T) {
	for _, size := range [][4]float64{{-1, 1, 1, 1}, {9000, 9000, 1, 1}, {1 << 40, 1 << 40, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, math.NaN()}} {
		if _, err := physics.NewGrid(int(size[0]), int(size[1]), size[2], size[3]); err == nil {
			t.Errorf("a grid of %v was made", size)
		}
	}
	s := newStage(t, 0)
	g, o := s.grid(2, 2, func(int, int) int { return dirt })
	for _, shape := range []physics.Shape{box(0, 1), circle(1e6)} {
		if _, err := g.Define(physics.Tile{Shapes: []physics.Shape{shape}}); err == nil {
			t.Errorf("a tile of %v was defined", shape)
		}
	}
	if s.SetGrid(o, nil, physics.BodyDef{}) == nil || s.SetGrid(o, g, physics.BodyDef{Friction: -1}) == nil {
		t.Error("a bad grid body was accepted")
	}
	g.Set(2, 0, stone)
	g.Set(-1, 1, stone)
	g.Set(0, 0, 99)
	if got := []int{g.Kind(0, 0), g.Kind(1, 0), g.Kind(0, 1), g.Kind(2, 0)}; !slices.Equal(got, []int{dirt, dirt, dirt, 0}) {
		t.Errorf("the cells hold %v", got)
	}
}

func TestSetChangesContacts(t *testing.T) {
	s := newStage(t, 900)
	g, o := s.grid(10, 5, ground)
	s.names[o] = "map"
	crate := s.watch("crate", s.add(40, 59, box(10, 10)))
	s.watch("probe", s.add(104, 24, circle(2), kinematic, sensor))
	s.run(120)
	s.ok(s.SetGrid(o, g, define(box(1, 1))))
	s.frame("crate stay map")
	s.run(120)
	g.Set(6, 1, stone)
	s.frame("crate stay map", "probe enter map")
	g.Set(6, 1, 0)
	g.Set(2, 4, 0)
	s.frame("crate exit map", "probe exit map")
	if s.run(30); crate.Motion().Y < 100 {
		t.Errorf("the crate hangs at %v", crate.Motion().Y)
	}
}

func TestHookBreaksTiles(t *testing.T) {
	s := newStage(t, 900)
	g, _ := s.grid(3, 10, ground)
	drill := s.watch("drill", s.add(24, 50, circle(5)), func(_ *object, _ objmgr.CollisionState, c *objmgr.Contact) {
		if c != nil {
			g.Set(1, int(c.Y+1)/16, 0)
		}
	})
	if s.run(120); drill.Motion().Y < 200 || g.Kind(1, 9) != 0 || g.Kind(0, 9) != dirt {
		t.Errorf("the drill is at %v", drill.Motion().Y)
	}
}

func TestSensorTileIsTheOneReported(t *testing.T) {
	for _, speed := range []float64{120, 6000} {
		s := newStage(t, 900)
		s.grid(500, 5, func(c, r int) int { return ground(c, r) + where(c == 8 && r == 3, spikes) })
		var met []string
		puck := s.watch("puck", s.add(60, 60, box(8, 8), slippery, bullet), func(_ *object, _ objmgr.CollisionState, c *objmgr.Contact) {
			met = append(met, c.OtherShape)
		})
		s.run(1)
		s.ok(puck.SetVelocity(speed, 0))
		if s.run(59); len(met) != 60 || !slices.Equal(slices.Compact(met), []string{"dirt", "spikes", "dirt"}) {
			t.Errorf("at %v it met %q", speed, met)
		}
	}
}

func TestSunkBodiesComeOut(t *testing.T) {
	for _, shape := range []physics.Shape{box(10, 10), circle(5), box(40, 10)} {
		for depth := 0.0; depth < 70; depth += 3.5 {
			s := newStage(t, 900)
			s.grid(40, 20, ground)
			o := s.add(313+depth, 60+depth, shape)
			s.run(90)
			s.restsAt(o, 313+depth, 59)
		}
	}
	s := newStage(t, 0)
	s.grid(40, 40, ground)
	o := s.add(20, 300, box(10, 10))
	s.run(90)
	s.restsAt(o, -5, 300)
}

func TestLongBodyLiesLevel(t *testing.T) {
	s := newStage(t, 900)
	s.grid(300, 5, ground)
	beam := s.add(2400, 40, box(4000, 10))
	s.run(120)
	s.restsAt(beam, 2400, 59)
	s.near("angle", beam.Motion().Angle, 0, 1e-4)
}

func TestOneWayTiles(t *testing.T) {
	s := newStage(t, 900)
	s.grid(10, 10, func(_, r int) int { return where(r == 4 || r == 5, plank) })
	jumper, tall := s.add(32, 120, box(10, 10), upright), s.add(96, 68, box(10, 24), upright)
	s.ok(jumper.SetVelocity(0, -400))
	s.run(120)
	s.restsAt(jumper, 32, 59)
	s.restsAt(tall, 96, 68)
}

func TestCharacterCrossesTiles(t *testing.T) {
	s := newStage(t, 900)
	s.grid(100, 5, func(c, r int) int { return where(r == 4, []int{dirt, plank}[c/2%2]) + where(c == 9 && r == 3, spikes) })
	hurt := false
	hero := s.watch("hero", s.add(20, 54, box(10, 20), func(d *physics.BodyDef) { d.Type = physics.Character }),
		func(_ *object, _ objmgr.CollisionState, c *objmgr.Contact) { hurt = hurt || c.OtherShape == "spikes" })
	s.run(120, func() { s.ok(hero.SetVelocity(180, hero.Motion().VY)) })
	if s.restsAt(hero, 380, 54); !hurt || s.count("hero enter ") != 1 {
		t.Errorf("hurt is %v, after %d contacts", hurt, s.count("hero enter "))
	}
}

func TestNothingTunnelsThroughTiles(t *testing.T) {
	s := newStage(t, 0)
	s.grid(100, 5, ground, slippery)
	random := rand.New(rand.NewPCG(5, 6))
	for run := range 300 {
		shape := []physics.Shape{circle(1), box(3, 3), outline(physics.Polygon, -1, -8, 1, -8, 0, 8)}[run%3]
		speed := 600 * math.Pow(1000, random.Float64())
		o := s.add(800+float64(run%2)*random.Float64()*16, 0, shape, upright)
		s.ok(o.SetVelocity(float64(run%4/2)*random.Float64()*600, speed))
		if s.run(12); o.Motion().Y > 64 {
			t.Fatalf("run %d, at %v, ended at %v", run, speed, o.Motion().Y)
		}
		o.Destroy()
		s.run(1)
	}
}

func TestCoastingBodyMeetsNewAndMovedTiles(t *testing.T) {
	s := newStage(t, 0)
	g, o := s.grid(100, 100, func(int, int) int { return 0 })
	s.names[o] = "map"
	s.ok(s.watch("shot", s.add(100, 104, circle(2), kinematic)).SetVelocity(60, 0))
	s.run(4)
	g.Set(7, 6, dirt)
	if s.run(40); s.count("shot enter map") != 1 || s.count("shot exit map") != 1 {
		t.Errorf("the log is %q", s.log)
	}
	s.ok(o.SetPosition(24, 0))
	s.frame("shot enter map")
}

// The same pieces, as bodies of their own, are the reference.
func TestGridQueriesMatchSeparateBodies(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	s, plain := newStage(t, 0), newStage(t, 0)
	g, o := s.grid(70, 50, func(int, int) int { return where(random.IntN(20) == 0, 1+random.IntN(boulder)) })
	s.ok(o.SetPosition(-100.5, 33))
	s.ok(o.SetAngle(1))
	tiles, count := tileSet(), 0
	for cell := range 70 * 50 {
		if kind := g.Kind(cell%70, cell/70); kind != 0 {
			plain.add(float64(cell%70*16)-100.5, float64(cell/70*16)+33, tiles[kind-1].Shapes[0], static)
			count++
		}
	}
	if got := len(s.GridShapes(o, -1e9, -1e9, 2e9, 2e9)); got != count {
		t.Errorf("there are %d shapes, want %d", got, count)
	}
	for run := range 5000 {
		x, y, filter := random.Float64()*1500-300, random.Float64()*1200-200, physics.Filter{Sensors: run%2 == 0}
		sin, cos := math.Sincos(random.Float64() * 7)
		if run%5 == 0 {
			sin, cos = math.Round(sin), math.Round(cos)
		}
		length, size := math.Pow(1e9, random.Float64()), random.Float64()*60
		got, hit := s.Raycast(x, y, x+cos*length, y+sin*length, filter)
		want, wanted := plain.Raycast(x, y, x+cos*length, y+sin*length, filter)
		if hit != wanted || math.Abs(got.Distance-want.Distance) > 1e-4 || got.Distance > 0 && (got.Shape != want.Shape || math.Hypot(got.NX-want.NX, got.NY-want.NY) > 1e-3) {
			t.Fatalf("run %d: the ray hit %+v, want %+v", run, got, want)
		}
		finds := func(s *stage) [3]bool {
			return [3]bool{s.QueryPoint(x, y, filter) != nil, s.QueryCircle(x, y, size, filter) != nil, s.QueryBox(x, y, size, size/2, filter) != nil}
		}
		if finds(s) != finds(plain) {
			t.Fatalf("run %d: the queries found %v, want %v", run, finds(s), finds(plain))
		}
	}
}

func TestRayIntoASeamSeesTheSurface(t *testing.T) {
	s := newStage(t, 0)
	s.grid(20, 6, ground)
	for dx := -64.0; dx <= 64; dx += 16 {
		if hit, _ := s.Raycast(160-dx, 0, 160+dx, 128, physics.Filter{}); hit.NX != 0 || hit.NY != -1 {
			t.Errorf("from %v the hit is %+v", dx, hit)
		}
	}
}

func TestGridShapes(t *testing.T) {
	s := newStage(t, 0)
	_, o := s.grid(9, 1, func(c, _ int) int { return where(c == 4, boulder) + where(c == 8, dirt) })
	got := s.GridShapes(o, 40, -18, 10, 4)
	if len(got) != 1 || got[0].Kind != physics.Circle || got[0].Offset != (physics.Point{X: 64}) || got[0].Name != "boulder" {
		t.Errorf("the shapes are %+v", got)
	}
	if got = s.GridShapes(s.floor(), -50, -50, 100, 100); got != nil {
		t.Errorf("a plain body has %+v", got)
	}
}

func BenchmarkGridFill(b *testing.B) {
	for b.Loop() {
		newStage(b, 0).grid(1000, 1000, ground)
	}
}

func BenchmarkGridFrame(b *testing.B) {
	for _, size := range []int{50, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := newStage(b, 900)
			s.grid(size, size, ground)
			var balls []*object
			for i := range 30 {
				balls = append(balls, s.add(float64(50+20*i), 59, circle(5)))
			}
			frame := 0
			b.ReportAllocs()
			for b.Loop() {
				frame++
				for _, o := range balls {
					s.ok(o.SetVelocity(float64(frame/20%2*200-100), 0))
				}
				s.run(1)
			}
		})
	}
}

func BenchmarkGridRay(b *testing.B) {
	s := newStage(b, 0)
	s.grid(1000, 1000, func(c, _ int) int { return where(c == 999, dirt) })
	for b.Loop() {
		s.Raycast(0, 0, 1e9, 9e8, physics.Filter{})
	}
}

// Each frame fires 50 shots that live for 200, among scattered tiles.
func BenchmarkGridBullets(b *testing.B) {
	s := newStage(b, 0)
	s.grid(1000, 1000, func(c, r int) int { return where(c%10 == 5 && r%10 == 5, dirt) }, group("map"))
	shot, fired := s.proto(circle(2), kinematic, group("bullet", "map")), 0.0
	fire := func() {
		for range 50 {
			fired++
			o := s.spawn(8000, 8000, shot)
			o.SetLifetime(200 * tick)
			s.ok(o.SetVelocity(120*math.Cos(fired), 120*math.Sin(fired)))
		}
	}
	s.run(300, fire)
	for b.Loop() {
		s.run(1, fire)
	}
}
