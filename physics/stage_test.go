package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/physics"
)

type (
	object = objmgr.BaseObject
	option = func(*physics.BodyDef)
)

const tick = 1.0 / 60

// stage is a world with its manager, and a log of the contacts of named objects.
type stage struct {
	testing.TB
	*physics.World
	objects *objmgr.Manager
	names   map[*object]string
	log     []string
}

func newStage(t testing.TB, gravity float64) *stage {
	s := &stage{TB: t, World: physics.NewWorld(), names: map[*object]string{}}
	s.objects = objmgr.New(objmgr.Options{Physics: s.World})
	s.ok(s.SetGravity(0, gravity))
	return s
}

func (s *stage) ok(err error) {
	if err != nil {
		s.Helper()
		s.Fatal(err)
	}
}

func box(w, h float64) physics.Shape { return physics.Shape{W: w, H: h} }
func circle(r float64) physics.Shape { return physics.Shape{Kind: physics.Circle, Radius: r} }

func outline(kind physics.ShapeKind, xy ...float64) physics.Shape {
	shape := physics.Shape{Kind: kind}
	for p := range slices.Chunk(xy, 2) {
		shape.Points = append(shape.Points, physics.Point{X: p[0], Y: p[1]})
	}
	return shape
}

func static(d *physics.BodyDef)    { d.Type = physics.Static }
func kinematic(d *physics.BodyDef) { d.Type = physics.Kinematic }
func sensor(d *physics.BodyDef)    { d.Shapes[0].Sensor = true }
func bullet(d *physics.BodyDef)    { d.Bullet = true }
func oneWay(d *physics.BodyDef)    { d.OneWay = true }
func upright(d *physics.BodyDef)   { d.FixedRotation = true }
func slippery(d *physics.BodyDef)  { d.Friction = 0 }
func disabled(d *physics.BodyDef)  { d.Disabled = true }

func group(name string, hits ...string) option {
	return func(d *physics.BodyDef) { d.Group, d.Hits = name, hits }
}

func define(shape physics.Shape, options ...option) physics.BodyDef {
	def := physics.DefaultBodyDef()
	def.Shapes = []physics.Shape{shape}
	for _, apply := range options {
		apply(&def)
	}
	return def
}

func (s *stage) proto(shape physics.Shape, options ...option) *physics.Prototype {
	p, err := physics.NewPrototype(define(shape, options...))
	s.ok(err)
	return p
}

// spawn makes a pending object.
func (s *stage) spawn(x, y float64, p *physics.Prototype) (o *object) {
	_, err := s.objects.CreateWith(nil, func(self *object) error {
		o = self
		s.SetBody(o, p)
		return o.SetPosition(x, y)
	})
	s.ok(err)
	return o
}

// add makes a registered object.
func (s *stage) add(x, y float64, shape physics.Shape, options ...option) *object {
	o := s.spawn(x, y, s.proto(shape, options...))
	s.ok(s.objects.Settle())
	return o
}

// floor has its top at y = 0.
func (s *stage) floor(options ...option) *object {
	return s.add(0, 10, box(2000, 20), append([]option{static}, options...)...)
}

type hook = func(other *object, state objmgr.CollisionState, c *objmgr.Contact)

// watch logs an object's contacts under a name, and then runs the hooks.
func (s *stage) watch(name string, o *object, hooks ...hook) *object {
	s.names[o] = name
	o.SetBehaviour(&objmgr.Behaviour{OnCollisionState: func(_, other *object, state objmgr.CollisionState, c *objmgr.Contact) error {
		s.log = append(s.log, fmt.Sprint(name, " ", state, " ", s.names[other]))
		for _, h := range hooks {
			h(other, state, c)
		}
		return nil
	}})
	return o
}

func (s *stage) run(frames int, before ...func()) {
	for range frames {
		for _, f := range before {
			f()
		}
		s.ok(s.objects.UpdateAll(tick))
	}
}

// frame runs one frame, and checks all that it logs.
func (s *stage) frame(want ...string) {
	s.Helper()
	s.log = nil
	if s.run(1); !slices.Equal(s.log, want) {
		s.Fatalf("got %q, want %q", s.log, want)
	}
}

func (s *stage) count(line string) (n int) {
	for _, l := range s.log {
		if l == line {
			n++
		}
	}
	return n
}

func (s *stage) near(what string, got, want, tolerance float64) {
	s.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
