package objmgr_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/moonlet-run/moonlet/objmgr"
)

type operation struct {
	Kind          string
	Target, Other int
}

// view is what can be asked of a manager. Objects go by their order of creation.
type view struct {
	Count, FirstTagged, Named int
	Registered, Tagged        []int
}

type subject interface {
	apply(op operation, id int)
	view() view
}

// script plays operations on a subject, and one more inside each hook that runs.
type script struct {
	inHooks []operation
	created int
	trace   []string
}

func isKept(id int) bool { return id%3 == 0 }

func (s *script) play(on subject, op operation) {
	id := s.created
	if op.Kind == "create" || op.Kind == "createFailing" {
		s.created++
	} else if s.created == 0 {
		return
	} else {
		id = s.created - 1 - op.Target%s.created
	}
	on.apply(op, id)
	s.trace = append(s.trace, fmt.Sprintf("%s %d: %+v", op.Kind, id, on.view()))
}

func (s *script) runHook(on subject, name string, id int) {
	s.trace = append(s.trace, fmt.Sprint("hook ", name, " ", id))
	if len(s.inHooks) > 0 {
		op := s.inHooks[0]
		s.inHooks = s.inHooks[1:]
		s.play(on, op)
	}
}

// driver plays on the real manager, by the pending tokens that Create gave.
type driver struct {
	*script
	*objmgr.Manager
	objects []*object
	tokens  []token
}

func idOf(o *object) int { return int(o.Serial()) - 1 }

func (d *driver) create(failure error) {
	timed := func(name string) func(*object, float64) error {
		return func(o *object, _ float64) error { d.runHook(d, name, idOf(o)); return nil }
	}
	_, _ = d.Create(&objmgr.Behaviour{
		Start: func(o *object) error {
			d.objects, d.tokens = append(d.objects, o), append(d.tokens, o.Token())
			d.runHook(d, "start", idOf(o))
			return failure
		},
		FrameEnter: timed("enter"), Update: timed("update"), FrameExit: timed("exit"),
		OnDestroy: func(o *object) error { return timed("destroy")(o, 0) },
	})
}

// Refusals are not looked at: the model does nothing there, and the traces must agree.
func (d *driver) apply(op operation, id int) {
	switch op.Kind {
	case "create":
		d.create(nil)
	case "createFailing":
		d.create(errHook)
	case "destroyAll":
		_ = d.DestroyAll()
	case "destroyExcept":
		_ = d.DestroyExcept(func(o *object) bool { return isKept(idOf(o)) })
	case "frame":
		_ = d.UpdateAll(1)
	case "settle":
		_ = d.Settle()
	case "pause":
		d.SetPaused(!d.Paused())
	case "destroy":
		d.Destroy(d.tokens[id])
	case "skip":
		d.SkipFrame(d.tokens[id])
	case "tag":
		if o := d.objects[id]; o.HasTag("t") {
			o.RemoveTag("t")
		} else {
			o.AddTag("t")
		}
	case "name":
		d.objects[id].SetName(map[string]string{"": "n"}[d.objects[id].Name()])
	case "unpausable":
		d.objects[id].SetPausable(false)
	case "lifetime":
		d.objects[id].SetLifetime(float64(1 + op.Other%3))
	case "attach":
		_ = d.objects[id].AttachTo(d.objects[op.Other%len(d.objects)])
	}
}

func (d *driver) view() view {
	v := view{Count: d.Count(), FirstTagged: -1, Named: -1}
	id := func(t token) int { return slices.IndexFunc(d.objects, func(o *object) bool { return o.Token() == t }) }
	for _, t := range d.tokens {
		if d.TryGetRegistration(&t) && d.IsValid(t) {
			v.Registered = append(v.Registered, id(t))
		}
	}
	for _, t := range d.FindAllByTag("t") {
		v.Tagged = append(v.Tagged, id(t))
	}
	if t, found := d.FindTokensByTag("t"); found {
		v.FirstTagged = id(t)
	}
	if o := d.Named("n"); o != nil {
		v.Named = idOf(o)
	}
	return v
}

func TestRandomOperationsAgreeWithTheModel(t *testing.T) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if !given[name] {
			must(t, flag.Set(name, value))
		}
	}
	kinds := []string{
		"create", "frame", "attach", "tag", "destroy", "create", "create", "create", "frame", "attach", "attach", "tag", "tag",
		"name", "skip", "lifetime", "settle", "createFailing", "destroyExcept", "pause", "unpausable", "destroyAll",
	}
	operations := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) operation {
		return operation{
			Kind:   rapid.SampledFrom(kinds).Draw(t, "kind"),
			Target: rapid.IntRange(0, 12).Draw(t, "target"),
			Other:  rapid.IntRange(0, 100).Draw(t, "other"),
		}
	}), 50, 150)
	rapid.Check(t, func(t *rapid.T) {
		outside, inHooks := operations.Draw(t, "outside"), operations.Draw(t, "in hooks")
		want := &model{script: &script{inHooks: inHooks}}
		got := &driver{script: &script{inHooks: inHooks}, Manager: objmgr.New(objmgr.Options{})}
		for _, op := range outside {
			want.play(want, op)
			got.play(got, op)
			if !slices.Equal(got.trace, want.trace) {
				t.Fatalf("after %v\ngot  %q\nwant %q", op, got.trace, want.trace)
			}
			got.trace, want.trace = nil, nil
		}
	})
}
