package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

func character(d *physics.BodyDef) { d.Type = physics.Character }

// figures are all 16 high, and 16 wide.
func figures() map[string]physics.Shape {
	return map[string]physics.Shape{
		"box": box(16, 16), "circle": circle(8), "polygon": outline(physics.Polygon, -8, -8, 8, -8, 8, 4, 4, 8, -4, 8, -8, 4),
	}
}

func eachFigure(t *testing.T, gravity float64, test func(s *stage, figure physics.Shape)) {
	for name, figure := range figures() {
		t.Run(name, func(t *testing.T) { test(newStage(t, gravity), figure) })
	}
}

func (s *stage) footing(o *object) physics.Footing {
	f, _ := s.Footing(o)
	return f
}

func (s *stage) walk(o *object, vx float64) func() {
	return func() { s.ok(o.SetVelocity(vx, o.Motion().VY)) }
}

func (s *stage) isAt(o *object, x, y float64) {
	s.Helper()
	s.near("x", o.Motion().X, x, 0.01)
	s.near("y", o.Motion().Y, y, 0.01)
}

func (s *stage) expect(what string, holds bool) {
	if s.Helper(); !holds {
		s.Fatal("not so: " + what)
	}
}

func TestCharacterCrossesSeamsAndStopsFlush(t *testing.T) {
	eachFigure(t, 900, func(s *stage, figure physics.Shape) {
		for i := range 20 {
			s.add(float64(8+16*i), 8, box(16, 16), static)
			s.add(308, float64(-8-16*i), box(16, 16), static)
		}
		hero := s.add(20, -8, figure, character)
		for frame := range 150 {
			s.run(1, s.walk(hero, 120))
			s.isAt(hero, min(292, float64(22+2*frame)), -8)
			s.expect("grounded", s.footing(hero).Ground != nil)
		}
		s.run(5)
		s.expect("stopped at the wall", s.footing(hero).Wall == 1 && hero.Motion().VX == 0 && hero.Motion().VY == 0)
		s.ok(hero.SetVelocity(0, -450))
		s.run(29, s.walk(hero, 120))
		s.isAt(hero, 292, -8-15*29*30/2*tick)
	})
}

func TestCharacterWalksSlopes(t *testing.T) {
	eachFigure(t, 900, func(s *stage, figure physics.Shape) {
		s.floor()
		for i := range 4 {
			s.add(float64(16*i), float64(-16*i), outline(physics.Polygon, 0, 0, 16, -16, 16, 0), static)
		}
		s.add(64, 0, outline(physics.Polygon, 0, 0, 0, -64, 128, 0), static)
		s.add(300, 0, outline(physics.Polygon, 0, 0, 50, -100, 50, 0), static)
		hero := s.add(-40, -8, figure, character)
		s.run(1)
		for _, speed := range []float64{60, -420, 420, -140} {
			for range int(280 / math.Abs(speed) / tick) {
				x := hero.Motion().X
				s.run(1, s.walk(hero, speed))
				s.near("the stride", hero.Motion().X-x, speed*tick, 1e-3)
				s.expect(fmt.Sprint("on the ground at ", x), s.footing(hero).Ground != nil && hero.Motion().VX == speed)
			}
		}
		s.run(60, s.walk(hero, 60))
		still := hero.Motion()
		s.run(120, s.walk(hero, 0))
		s.isAt(hero, still.X, still.Y)
		s.run(300, s.walk(hero, 120))
		s.near("y at a steep slope", hero.Motion().Y, -8, 0.01)
		s.expect("a steep slope is a wall", s.footing(hero).Wall == 1)
		s.ok(hero.Teleport(330, -120))
		s.run(60, s.walk(hero, 120))
		s.near("y after sliding down", hero.Motion().Y, -8, 0.01)
	})
}

func TestCharacterAndOneWayPlatforms(t *testing.T) {
	eachFigure(t, 900, func(s *stage, figure physics.Shape) {
		floor, plank := s.floor(), s.add(0, -38, box(100, 4), static, oneWay)
		hero := s.add(0, -8, figure, character)
		for _, jump := range []struct {
			speed float64
			onto  *object
		}{{-250, floor}, {-350, plank}} {
			s.ok(hero.SetVelocity(0, jump.speed))
			s.run(90)
			s.expect("it lands", s.footing(hero).Ground == jump.onto)
		}
		s.isAt(hero, 0, -48)
		for _, want := range []bool{true, false} {
			dropped, err := s.DropThrough(hero)
			s.expect("it drops through planks only", err == nil && dropped == want)
			s.run(60)
			s.isAt(hero, 0, -8)
		}
	})
}

func TestCharacterRidesPlatforms(t *testing.T) {
	for _, kind := range []option{kinematic, static, func(d *physics.BodyDef) { d.Type, d.OneWay = physics.Kinematic, true }} {
		eachFigure(t, 900, func(s *stage, figure physics.Shape) {
			lift, hero := s.add(0, 2, box(40, 4), kind), s.add(5, -8, figure, character)
			s.names[lift] = "lift"
			s.watch("hero", hero)
			s.frame("hero enter lift")
			for frame := range 200 {
				x, y := 200*math.Sin(float64(frame)/10), 2+300*math.Sin(float64(frame)/12)
				s.ok(lift.SetPosition(x, y))
				s.frame("hero stay lift")
				s.isAt(hero, x+5, y-10)
			}
		})
	}
}

func TestCharacterIsPushedButNotThroughAWall(t *testing.T) {
	for _, speed := range []float64{60, 2400} {
		eachFigure(t, 900, func(s *stage, figure physics.Shape) {
			s.floor()
			s.add(201, -50, box(2, 100), static)
			ram, hero := s.add(-41, -50, box(2, 100), kinematic), s.add(0, -8, figure, character)
			s.run(1)
			s.ok(ram.SetVelocity(speed, 0))
			s.run(int(math.Round(160 / speed / tick)))
			s.isAt(hero, 128, -8)
			s.run(120, func() { s.expect("this side of the wall", hero.Motion().X <= 192.01) })
		})
	}
}

func TestCharacterAndCrates(t *testing.T) {
	s := newStage(t, 900)
	s.floor()
	s.add(210, -50, box(20, 100), static)
	crate, hero := s.add(30, -8, box(16, 16)), s.add(0, -8, box(12, 16), character)
	s.run(60, s.walk(hero, 120))
	s.near("the pushed crate's x", crate.Motion().X, 128, 12)
	s.run(120, s.walk(hero, 120))
	s.near("the crate's x at the wall", crate.Motion().X, 192, 0.3)
	s.near("the pusher's x", hero.Motion().X, 178, 0.5)
	s.ok(hero.Teleport(192, -80))
	s.run(120, s.walk(hero, 0))
	s.expect("it stands on the crate", s.footing(hero).Ground == crate)
	s.near("y on the crate", hero.Motion().Y, -24, 0.3)

	s.ok(hero.Teleport(0, -8))
	load := s.add(0, -60, box(10, 10))
	s.run(60)
	s.run(60, s.walk(hero, -40))
	s.isAt(hero, -40, -8)
	s.near("the load's x", load.Motion().X, -40, 4)
	s.near("the load's y", load.Motion().Y, -21, 0.3)
}

func TestCharacterGetsOutOfSolids(t *testing.T) {
	eachFigure(t, 900, func(s *stage, figure physics.Shape) {
		for i := range 100 {
			s.add(float64(i%10*16-72), float64(8+i/10*16), box(16, 16), static)
		}
		hero := s.add(3, 30, figure, character)
		s.run(1)
		s.isAt(hero, 3, -8)
		s.ok(hero.SetPosition(-5, -3))
		s.run(1)
		s.isAt(hero, -5, -8)
	})
}

func TestCharacterFromAbove(t *testing.T) {
	eachFigure(t, 0, func(s *stage, figure physics.Shape) {
		s.floor()
		s.add(110, 0, box(20, 400), static)
		hero := s.add(0, -20, figure, character)
		s.ok(s.ApplyImpulse(hero, 60, 60))
		s.run(60)
		s.isAt(hero, 60, -8)
		s.expect("only vy is lost", hero.Motion().VX == 60 && hero.Motion().VY == 0)
		s.run(60)
		s.isAt(hero, 92, -8)
	})
}

func TestCharacterReports(t *testing.T) {
	s := newStage(t, 900)
	floor, wall := s.floor(), s.add(1000, -50, box(2, 100), static)
	coin := s.add(500, -8, circle(2), static, sensor)
	hero, other := s.add(0, -8, box(12, 16), character, bullet), s.add(5, -8, box(12, 16), character)
	s.run(2)
	s.expect("contacts need no hook", len(s.Contacts(hero)) == 2)
	s.names[floor], s.names[wall], s.names[coin], s.names[other] = "floor", "wall", "coin", "other"
	s.watch("hero", hero)
	s.frame("hero enter floor", "hero enter other")
	s.isAt(other, 5, -8)
	s.ok(hero.SetVelocity(1e9, 0))
	s.frame("hero stay floor", "hero enter wall", "hero exit other", "hero enter coin")
	s.frame("hero stay floor", "hero stay wall", "hero exit coin")
	s.isAt(hero, 993, -8)
}

func TestCharacterFallsNoFasterThanItsLimit(t *testing.T) {
	s := newStage(t, 900)
	hero := s.add(0, 0, box(12, 16), character, func(d *physics.BodyDef) { d.MaxFall = 100 })
	s.run(60)
	s.near("vy", hero.Motion().VY, 100, 0)
}

func TestCharacterNoticesChangesAroundIt(t *testing.T) {
	s := newStage(t, 900)
	floor, hero := s.floor(), s.add(0, -8, box(12, 16), character)
	s.run(5)
	s.names[hero] = "hero"
	s.watch("floor", floor)
	s.frame("floor enter hero")
	step := s.add(0, 0, box(40, 4), static)
	s.run(5)
	s.isAt(hero, 0, -10)
	s.SetBody(step, s.proto(box(40, 8), static))
	s.run(5)
	s.isAt(hero, 0, -12)
	step.Destroy()
	s.run(20)
	s.isAt(hero, 0, -8)
}

func TestCharacterOnTiles(t *testing.T) {
	eachFigure(t, 900, func(s *stage, figure physics.Shape) {
		grid, err := physics.NewGrid(20, 2, 16, 16)
		s.ok(err)
		kind, err := grid.Define(physics.Tile{Shapes: []physics.Shape{outline(physics.Polygon, 0, 0, 16, 0, 16, 16, 0, 16)}})
		s.ok(err)
		for column := range 20 {
			grid.Set(column, 1, kind)
		}
		grid.Set(19, 0, kind)
		tiles, def := s.add(0, 0, box(1, 1), static), physics.DefaultBodyDef()
		def.Type, s.names[tiles] = physics.Static, "tiles"
		s.ok(s.SetGrid(tiles, grid, def))
		hero := s.watch("hero", s.add(20, 8, figure, character))
		s.frame("hero enter tiles")
		for frame := range 150 {
			s.walk(hero, 120)()
			s.frame("hero stay tiles")
			s.isAt(hero, min(296, float64(22+2*frame)), 8)
		}
		grid.Set(18, 1, 0)
		s.run(30)
		s.expect("it falls through the gap", hero.Motion().Y > 40)
	})
}

func TestCharacterStaysOnATiltingPlatform(t *testing.T) {
	for _, kind := range []option{kinematic, oneWay} {
		eachFigure(t, 900, func(s *stage, figure physics.Shape) {
			plank, hero := s.add(0, 2, box(200, 4), kinematic, kind), s.add(50, -8, figure, character)
			s.run(1)
			for _, spin := range []float64{0.5, -1, 1} {
				s.ok(plank.SetSpin(spin))
				s.run(60, func() { s.expect("on the plank", s.footing(hero).Ground == plank) })
			}
		})
	}
}

func TestCharacterCrushedByALiftStaysUnderTheCeiling(t *testing.T) {
	s := newStage(t, 900)
	s.add(0, -41, box(400, 2), static)
	lift, hero := s.add(0, 50, box(200, 100), kinematic), s.add(0, -8, box(12, 16), character)
	s.ok(lift.SetVelocity(0, -60))
	s.run(36)
	s.ok(lift.SetVelocity(0, 0))
	s.run(30, func() { s.expect("under the ceiling", hero.Motion().Y >= -32.01) })
}
