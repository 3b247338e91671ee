package physics_test

import (
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

func (s *stage) joint(def physics.JointDef) *physics.Joint {
	j, err := s.AddJoint(def)
	s.ok(err)
	return j
}

func TestJointsHoldTheirDistance(t *testing.T) {
	for name, c := range map[string]struct {
		def  physics.JointDef
		want float64
	}{
		"pin":          {physics.JointDef{Kind: physics.Pin}, 50},
		"longer pin":   {physics.JointDef{Kind: physics.Pin, Length: new(70.0)}, 70},
		"pivot":        {physics.JointDef{Kind: physics.Pivot, Pivot: &physics.Point{}}, 50},
		"slide":        {physics.JointDef{Kind: physics.Slide, Max: 80}, 80},
		"spring":       {physics.JointDef{Kind: physics.Spring, Stiffness: 90, Damping: 2}, 60},
		"stiff spring": {physics.JointDef{Kind: physics.Spring, Stiffness: 1e12}, 50},
	} {
		s := newStage(t, 900)
		c.def.A = s.spawn(30, 40, s.proto(circle(4), func(d *physics.BodyDef) { d.Damping = 1 }))
		s.joint(c.def)
		s.run(900)
		s.near(name, math.Hypot(c.def.A.Position()), c.want, 1)
	}
}

func TestMotor(t *testing.T) {
	s := newStage(t, 900)
	wheel := s.add(0, 0, circle(10))
	s.joint(physics.JointDef{Kind: physics.Pivot, A: wheel})
	motor := s.joint(physics.JointDef{Kind: physics.Motor, A: wheel})
	s.run(90)
	s.ok(motor.SetRate(2))
	s.run(60)
	s.near("angle", wheel.Motion().Angle, 2, 0.05)
	s.near("y", wheel.Motion().Y, 0, 0.01)
}

func TestJointEndsWithEitherObject(t *testing.T) {
	s := newStage(t, 900)
	post, load := s.watch("post", s.add(0, 0, box(20, 20), static)), s.add(0, 10, circle(4))
	j := s.joint(physics.JointDef{A: load, B: post})
	s.run(90)
	s.SetBody(load, s.proto(circle(5)))
	s.frame()
	s.near("y", load.Motion().Y, 10, 0.1)
	post.Destroy()
	s.run(30)
	if j.Alive() || load.Motion().Y < 50 {
		t.Errorf("alive: %v, with the load at %+v", j.Alive(), load.Motion())
	}
	j.Remove()
}

func TestBadJoints(t *testing.T) {
	s := newStage(t, 0)
	a, wall, stiff := s.add(0, 0, circle(1)), s.floor(), s.add(9, 0, circle(1), upright)
	for name, def := range map[string]physics.JointDef{
		"no object":     {},
		"no body":       {A: a, B: s.spawn(0, 0, nil)},
		"itself":        {A: a, B: a},
		"nothing moves": {A: wall},
		"nothing turns": {Kind: physics.Motor, A: stiff},
		"NaN":           {A: a, Length: new(math.NaN())},
		"backward":      {Kind: physics.Slide, A: a, Min: 5, Max: 1},
	} {
		if _, err := s.AddJoint(def); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
