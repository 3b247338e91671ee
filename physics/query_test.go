package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

func TestRaycast(t *testing.T) {
	s := newStage(t, 0)
	wall := s.add(0, 0, box(10, 10), static, group("wall"))
	mist := s.add(150, 0, circle(5), static, sensor)
	line := s.add(250, 0, outline(physics.Segment, 0, -9, 0, 9), static)
	s.ok(wall.SetPosition(200, 0))
	for name, c := range map[string]struct {
		from, to float64
		filter   physics.Filter
		want     physics.Hit
	}{
		"after a write": {100, 300, physics.Filter{}, physics.Hit{Object: wall, X: 195, NX: -1, Distance: 95}},
		"endless":       {100, math.Inf(1), physics.Filter{}, physics.Hit{Object: wall, X: 195, NX: -1, Distance: 95}},
		"sensors":       {100, 300, physics.Filter{Sensors: true}, physics.Hit{Object: mist, X: 145, NX: -1, Distance: 45}},
		"ignoring":      {100, 300, physics.Filter{Ignore: []*object{wall}}, physics.Hit{Object: line, X: 250, NX: -1, Distance: 150}},
		"by group":      {300, 100, physics.Filter{Hits: []string{"wall"}}, physics.Hit{Object: wall, X: 205, NX: 1, Distance: 95}},
		"from inside":   {200, 300, physics.Filter{}, physics.Hit{Object: wall, X: 200, NX: -1}},
		"too short":     {100, 194, physics.Filter{}, physics.Hit{}},
		"NaN":           {100, math.NaN(), physics.Filter{}, physics.Hit{}},
	} {
		got, _ := s.Raycast(c.from, 0, c.to, 0, c.filter)
		if got.Object != c.want.Object {
			t.Errorf("%s: hit %+v", name, got)
		}
		s.near(name, math.Abs(got.X-c.want.X)+math.Abs(got.NX-c.want.NX)+math.Abs(got.Distance-c.want.Distance), 0, 1e-6)
	}
	if all := s.QueryBox(0, 0, math.Inf(1), 1e300, physics.Filter{}); !slices.Equal(all, []*object{wall, line}) {
		t.Errorf("an endless box found %d objects", len(all))
	}
}

// slab is a turned box with rounded corners: a box or a circle, measured apart from the engine.
type slab struct {
	o                    *object
	halfW, halfH, radius float64
}

func (b slab) distance(x, y float64) float64 {
	m := b.o.Motion()
	sin, cos := math.Sincos(m.Angle)
	x, y = x-m.X, y-m.Y
	return math.Hypot(max(0, math.Abs(x*cos+y*sin)-b.halfW), max(0, math.Abs(y*cos-x*sin)-b.halfH)) - b.radius
}

func TestQueriesAgainstBruteForce(t *testing.T) {
	s, rng := newStage(t, 0), rand.New(rand.NewPCG(1, 2))
	place := func() float64 { return rng.Float64() * 500 }
	var slabs []slab
	for i := range 200 {
		w, h := 1+rng.Float64()*20, 1+rng.Float64()*20
		role := []option{static, kinematic, sensor}[i%3]
		b := slab{s.add(place(), place(), box(2*w, 2*h), role), w, h, 0}
		if i%2 == 0 {
			b = slab{b.o, 0, 0, w}
			s.SetBody(b.o, s.proto(circle(w), role))
		}
		s.ok(b.o.SetAngle(place()))
		s.ok(b.o.SetVelocity(place()/5-50, place()/5-50))
		slabs = append(slabs, b)
	}
	all := physics.Filter{Sensors: true}
	s.run(300, func() {
		s.ok(slabs[rng.IntN(len(slabs))].o.SetPosition(place(), place()))
		x, y, r := place(), place(), max(0, place()/5-30)
		var want []*object
		for _, b := range slabs {
			if b.distance(x, y) <= r {
				want = append(want, b.o)
			}
		}
		if got := s.QueryCircle(x, y, r, all); !slices.Equal(got, want) {
			t.Fatalf("the circle at %v, %v holds %d objects, want %d", x, y, len(got), len(want))
		}
		if !slices.Equal(s.QueryBox(x, y, 0, 0, all), s.QueryPoint(x, y, all)) {
			t.Fatalf("an empty box and a point differ at %v, %v", x, y)
		}
		toX, toY := place(), place()
		hit, ok := s.Raycast(x, y, toX, toY, all)
		for _, b := range slabs {
			if ok && b.o == hit.Object {
				if toX, toY = hit.X, hit.Y; b.distance(toX, toY) > 1e-5 {
					t.Fatalf("%+v is off its shape", hit)
				}
			}
		}
		for i := 0.0; i < 1 && (!ok || hit.Distance > 0); i += 0.05 {
			if slices.ContainsFunc(slabs, func(b slab) bool { return b.distance(x+(toX-x)*i, y+(toY-y)*i) <= 0 }) {
				t.Fatalf("the ray from %v, %v passed through a shape", x, y)
			}
		}
	})
}

func TestConcavePolygonsKeepTheirOutline(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		star, n := physics.Shape{Kind: physics.Polygon}, 4+rng.IntN(60)
		for i := range n {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			r := 10 + 90*rng.Float64()
			star.Points = append(star.Points, physics.Point{X: r * sin, Y: r * cos})
		}
		s := newStage(t, 0)
		s.add(0, 0, star, static)
		for range 200 {
			x, y, inside := rng.Float64()*200-100, rng.Float64()*200-100, false
			for i, p := range star.Points {
				if q := star.Points[(i+1)%n]; p.Y > y != (q.Y > y) && x < p.X+(q.X-p.X)*(y-p.Y)/(q.Y-p.Y) {
					inside = !inside
				}
			}
			if got := len(s.QueryPoint(x, y, physics.Filter{})) == 1; got != inside {
				t.Fatalf("%v, %v is inside: %v, want %v", x, y, got, inside)
			}
		}
	}
}

func TestBadBodies(t *testing.T) {
	for want, def := range map[string]physics.BodyDef{
		"needs a shape":   physics.DefaultBodyDef(),
		"box's h":         define(box(1, 0)),
		"circle's radius": define(circle(math.NaN())),
		"from 3 to":       define(outline(physics.Polygon, 0, 0, 1, 1)),
		"on one line":     define(outline(physics.Polygon, 0, 0, 1, 1, 2, 2)),
		"must not cross":  define(outline(physics.Polygon, 0, 0, 9, 9, 9, 0, 0, 9)),
		"point 2":         define(outline(physics.Polygon, 0, 0, math.Inf(1), 9, 9, 0)),
		"needs a length":  define(outline(physics.Segment, 1, 1, 1, 1)),
		"mass":            define(box(1, 1), func(d *physics.BodyDef) { d.Mass = 0 }),
		"shape 2":         define(box(1, 1), func(d *physics.BodyDef) { d.Shapes = append(d.Shapes, circle(-1)) }),
	} {
		if _, err := physics.NewPrototype(def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
