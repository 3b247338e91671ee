package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

func TestDriftersTouchExactlyWhatTheyOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	spread := func() float64 { return random.Float64()*400 - 200 }
	s := newStage(t, 0)
	targets, shots := make([]*object, 12), make([]*object, 60)
	for i := range targets {
		targets[i] = s.add(spread(), spread(), circle(15), static, group("target"))
	}
	shot, touches := s.proto(circle(2), kinematic, sensor, group("shot", "target")), 0
	for frame := range 900 {
		for i, o := range shots {
			switch roll := random.IntN(200); {
			case o == nil || !o.Alive():
				shots[i] = s.spawn(spread(), spread(), shot)
				shots[i].SetLifetime(3)
				s.ok(shots[i].SetVelocity(spread(), spread()))
			case roll == 0:
				s.ok(o.SetVelocity(spread(), spread()))
			case roll == 1:
				x, y := o.Position()
				s.ok(o.SetPosition(x+spread()/8, y+spread()/8))
			}
		}
		s.ok(s.objects.Settle())
		if target := targets[frame%len(targets)]; random.IntN(5) == 0 {
			x, y := target.Position()
			s.ok(target.SetPosition(x+spread()/8, y+spread()/8))
		}
		s.ok(s.objects.UpdateAll([]float64{1.0 / 60, 1.0 / 240, 1.0 / 15}[frame/20%3]))
		for _, o := range shots {
			if o.Alive() {
				touches += checkTouches(t, frame, o, targets, s.Contacts(o))
			}
		}
	}
	if touches < 500 {
		t.Errorf("only %d touches were checked", touches)
	}
}

func checkTouches(t *testing.T, frame int, shot *object, targets []*object, got []physics.Touch) (want int) {
	t.Helper()
	for _, target := range targets {
		if a, b := shot.Motion(), target.Motion(); math.Hypot(a.X-b.X, a.Y-b.Y) < 17 {
			want++
		}
	}
	if len(got) != want {
		t.Fatalf("frame %d: the shot at %+v touches %d targets, not %d", frame, shot.Motion(), len(got), want)
	}
	return want
}
