package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/moonlet-run/moonlet/physics"
)

func (s *stage) heap(n int, p *physics.Prototype) (all []*object) {
	for range n {
		all = append(all, s.spawn(0, 0, p))
	}
	s.ok(s.objects.Settle())
	return all
}

func TestHundredsOnOneSpotAllReport(t *testing.T) {
	for name, options := range map[string][]option{"sensors": {kinematic, sensor}, "bullets": {sensor, bullet}} {
		s := newStage(t, 0)
		all := s.heap(400, s.proto(circle(4), options...))
		for i, o := range all {
			s.ok(o.SetVelocity(float64(i%7), 30))
		}
		s.run(1)
		if i := slices.IndexFunc(all, func(o *object) bool { return len(s.Contacts(o)) != 399 }); i >= 0 {
			t.Errorf("%s: number %d has %d contacts", name, i, len(s.Contacts(all[i])))
		}
	}
}

func TestBigSensorsReportThousands(t *testing.T) {
	s := newStage(t, 0)
	coin := s.proto(circle(1), static)
	for i := range 5000 {
		s.spawn(float64(i%100)*5, float64(i/100)*5, coin)
	}
	zone := s.add(-9000, 0, box(2000, 2000), kinematic, sensor)
	s.run(1)
	s.ok(zone.SetPosition(0, 0))
	s.run(1)
	s.near("contacts", float64(len(s.Contacts(zone))), 5000, 0)
}

func TestVastHeapIsBoundedWhateverIsQueried(t *testing.T) {
	play := func(query bool) (counts []int) {
		s := newStage(t, 0)
		probe := s.add(0, 0, circle(1), static, sensor)
		all := s.heap(2000, s.proto(circle(4), kinematic, sensor))
		for i := 0; query && i < 50; i++ {
			s.QueryPoint(0, 0, physics.Filter{})
		}
		s.run(1)
		total := 0
		for _, o := range all {
			counts = append(counts, len(s.Contacts(o)))
			total += len(s.Contacts(o))
		}
		s.near("pairs", float64(total/2), 268_000, 3000)
		s.near("the probe's contacts", float64(len(s.Contacts(probe))), 2000, 0)
		return counts
	}
	if !slices.Equal(play(false), play(true)) {
		t.Error("queries changed the pairs")
	}
}

func TestQueriesDoNotChangeAGame(t *testing.T) {
	play := func(query bool) (trace []float64) {
		s, random := newStage(t, 900), rand.New(rand.NewPCG(1, 2))
		s.floor()
		var all []*object
		for range 60 {
			x := random.Float64() * 200
			ball, halo := s.add(x, -50, circle(3), bullet), s.add(x, -50, circle(6), kinematic, sensor)
			s.ok(halo.AttachTo(ball))
			all = append(all, ball, halo)
		}
		s.run(60, func() {
			s.ok(all[2*random.IntN(60)].SetVelocity(0, 5000))
			s.ok(all[2*random.IntN(60)].Teleport(random.Float64()*200, -80))
			if query {
				s.QueryBox(0, 0, 500, 500, physics.Filter{Sensors: true})
			}
			for _, o := range all {
				x, y := o.Position()
				trace = append(trace, x, y, float64(len(s.Contacts(o))))
			}
		})
		return trace
	}
	if !slices.Equal(play(false), play(true)) {
		t.Error("queries changed the game")
	}
}
