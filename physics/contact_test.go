package physics_test

import (
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/physics"
)

func TestOrderAndExitOnDestroy(t *testing.T) {
	s := newStage(t, 0)
	twin := func(d *physics.BodyDef) { d.Shapes = append(d.Shapes, circle(7)) }
	a := s.watch("a", s.add(4, 0, circle(8), kinematic, twin))
	s.watch("b", s.add(0, 0, circle(8), static, twin))
	s.watch("c", s.add(2, 0, circle(8), static))
	s.frame("a enter b", "b enter a", "a enter c", "c enter a")
	if touches := s.Contacts(a); len(touches) != 2 || s.names[touches[0].Other] != "b" || touches[0].NX != -1 || touches[0].Depth != 12 {
		t.Errorf("contacts are %+v", touches)
	}
	a.Destroy()
	s.frame("a stay b", "b stay a", "a stay c", "c stay a", "b exit a", "c exit a")
	s.frame()
}

func TestDoomedObjectBeginsNoContact(t *testing.T) {
	s := newStage(t, 0)
	coin := s.add(0, 0, circle(6), static, sensor)
	s.watch("coin", coin, func(*object, objmgr.CollisionState, *objmgr.Contact) { coin.Destroy() })
	s.watch("first", s.add(-8, 0, box(8, 8), kinematic))
	s.watch("second", s.add(8, 0, box(8, 8), kinematic))
	s.frame("coin enter first", "first enter coin", "first exit coin")
}

func TestSkippedObjectCatchesUp(t *testing.T) {
	s := newStage(t, 0)
	a, b := s.watch("a", s.add(0, 0, circle(5), kinematic)), s.watch("b", s.add(1, 0, circle(5), kinematic))
	s.objects.SkipFrame(a.Token())
	s.frame("b enter a")
	s.frame("a enter b", "b stay a")
	s.objects.SkipFrame(a.Token())
	s.ok(b.SetPosition(99, 0))
	s.frame("b exit a")
	s.ok(b.SetPosition(1, 0))
	s.frame("a exit b", "a enter b", "b enter a")
}

func TestReplacingABodyKeepsContacts(t *testing.T) {
	s := newStage(t, 900)
	s.watch("floor", s.floor())
	o := s.watch("o", s.add(0, -8, box(16, 16)))
	s.frame("floor enter o", "o enter floor")
	s.SetBody(o, s.proto(box(30, 16), func(d *physics.BodyDef) { d.MuteStay = true }))
	s.frame("floor stay o")
	s.SetBody(o, nil)
	s.frame("floor exit o", "o exit floor")
	if o.Body() != nil {
		t.Error("the body is still bound")
	}
}

func TestBothSidesMustAgree(t *testing.T) {
	s := newStage(t, 0)
	s.watch("a", s.add(0, 0, circle(5), kinematic, group("a", "b", "c")))
	s.names[s.add(0, 0, circle(5), static, group("b", "a"))] = "b"
	s.add(0, 0, circle(5), static, group("c", "b"))
	s.add(0, 0, circle(5), static, group("d"))
	s.add(0, 0, circle(5), static, group("b"), func(d *physics.BodyDef) { d.Hits = []string{} })
	s.frame("a enter b")
}

func TestShapeNamesAndStoppedTime(t *testing.T) {
	s := newStage(t, 900)
	s.floor(func(d *physics.BodyDef) { d.Shapes[0].Name = "grass" })
	o := s.add(0, -20, box(8, 8), func(d *physics.BodyDef) {
		d.Shapes = append(d.Shapes, physics.Shape{W: 4, H: 4, Offset: physics.Point{Y: 19}, Name: "feet", Sensor: true})
	})
	s.ok(s.objects.UpdateAll(0))
	if c := s.Contacts(o); len(c) != 1 || c[0].Shape != "feet" || c[0].OtherShape != "grass" || o.Motion().Y != -20 {
		t.Errorf("contacts are %+v at %+v", c, o.Motion())
	}
}

func TestBulletStopsAtAThinWall(t *testing.T) {
	for _, wall := range []physics.Shape{box(1, 200), outline(physics.Segment, 0, -100, 0, 100)} {
		for _, shape := range []physics.Shape{circle(1), box(2, 2)} {
			for _, speed := range []float64{900, 12000, 1e9} {
				s := newStage(t, 0)
				s.names[s.add(333, 0, wall, static)] = "wall"
				o := s.add(0, 0, shape, bullet)
				s.watch("shot", o, func(_ *object, state objmgr.CollisionState, _ *objmgr.Contact) {
					if state == objmgr.Enter {
						s.near("x", o.Motion().X, 331.8, 0.5)
					}
				})
				s.ok(o.SetVelocity(speed, 0))
				s.run(30)
				s.near("distance past the wall", max(0, o.Motion().X-333), 0, 0)
				s.near("entries", float64(s.count("shot enter wall")), 1, 0)
			}
		}
	}
}

func TestSweptSensorReportsInTheOrderMet(t *testing.T) {
	s := newStage(t, 0)
	s.names[s.add(200, 0, box(1, 50), static)] = "far"
	s.names[s.add(100, 0, box(1, 50), static)] = "near"
	o := s.watch("shot", s.add(0, 0, circle(1), kinematic, sensor, bullet))
	s.ok(o.SetPosition(300, 0))
	s.frame("shot enter near", "shot enter far")
	s.frame("shot exit far", "shot exit near")
	s.ok(o.Teleport(0, 0))
	s.frame()
	s.ok(o.SetVelocity(9000, 0))
	s.frame("shot enter near")
}

func TestWrittenDynamicBulletIsSwept(t *testing.T) {
	s := newStage(t, 0)
	s.add(100, 0, box(2, 50), static)
	o := s.add(0, 0, circle(1), bullet)
	s.ok(o.SetPosition(300, 0))
	s.run(1)
	s.near("x after a write", o.Motion().X, 98, 0.3)
	s.ok(o.Teleport(300, 0))
	s.run(1)
	s.near("x after a teleport", o.Motion().X, 300, 0)
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t, 900)
	s.floor()
	pushed := s.add(0, -8, box(16, 16))
	pushed.SetBehaviour(&objmgr.Behaviour{OnCollisionState: func(_, _ *object, _ objmgr.CollisionState, _ *objmgr.Contact) error { return nil }})
	for i := range 50 {
		s.ok(s.add(float64(i)*20, -100, circle(2), kinematic, sensor).SetVelocity(0, -100))
	}
	step := func() {
		s.ok(s.ApplyForce(pushed, 600, 0))
		s.ok(s.objects.UpdateAll(tick))
	}
	s.run(20, step)
	if n := testing.AllocsPerRun(100, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
