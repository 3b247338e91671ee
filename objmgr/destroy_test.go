package objmgr_test

import (
	"strings"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

func TestPendingObjectIsDestroyedAtOnce(t *testing.T) {
	w := newWorld(t)
	o := w.pending("a", hooks{"destroy": func(o *object) { o.Destroy() }})
	w.Destroy(o.Token())
	w.expect("destroy:a")
	w.expectDead(o.Token())
}

func TestRegisteredObjectIsQueuedOnce(t *testing.T) {
	w := newWorld(t)
	o := w.pending("a", hooks{"update": idle, "destroy": func(o *object) { equal(t, w.IsValid(o.Token()), true) }})
	old := o.Token()
	w.frame()
	w.giveBody(o, true)
	w.Destroy(old)
	equal(t, o.Destroying(), true)
	w.Destroy(o.Token())
	equal(t, w.IsValid(o.Token()), true)
	w.frame()
	w.expect("update:a destroy:a leave:a")
	w.expectDead(o.Token())
}

func TestDestroysGoInTheOrderAskedWithinOnePhase(t *testing.T) {
	w := newWorld(t)
	a := w.registered("a", hooks{"destroy": idle})
	b := w.registered("b", hooks{"destroy": idle})
	c := w.registered("c", hooks{"destroy": func(*object) { a.Destroy() }})
	c.Destroy()
	b.Destroy()
	w.frame()
	w.expect("destroy:c destroy:b destroy:a")
}

func TestDestroyAll(t *testing.T) {
	w := newWorld(t)
	a := w.registered("a", hooks{"destroy": func(*object) { w.pending("late", hooks{"destroy": idle}) }})
	b := w.registered("b", hooks{"destroy": idle})
	c := w.pending("c", hooks{"destroy": idle})
	w.giveBody(a, true)
	b.Destroy()
	must(t, w.DestroyAll())
	w.expect("destroy:a leave:a destroy:b destroy:c destroy:late")
	equal(t, strings.HasPrefix(w.pending("next", nil).Token().String(), "token(0, "), true)
	for _, o := range []*object{a, b, c} {
		w.expectDead(o.Token())
	}
	w.expect("")
}

func TestDestroyAllFromAHookWaitsForTheDestroyPhase(t *testing.T) {
	w := newWorld(t)
	w.registered("a", hooks{"update": func(*object) { must(t, w.DestroyAll()) }, "destroy": idle})
	w.registered("b", hooks{"update": idle, "exit": idle, "destroy": idle})
	w.frame()
	w.expect("update:a update:b exit:b destroy:a destroy:b")
	w.registered("next", nil)
	w.frame()
	equal(t, w.Count(), 1)
}

// partingBody tells its partner of the end of their contact.
type partingBody struct {
	recordingBody
	partner *object
}

func (b partingBody) Part() { b.partner.Collided(b.o, objmgr.Exit, nil) }

func TestOnlyThoseThatStayHearAnExit(t *testing.T) {
	for _, stays := range []bool{false, true} {
		w := newWorld(t)
		goer, hearer := w.registered("goer", nil), w.registered("hearer", nil)
		hearer.SetBehaviour(&objmgr.Behaviour{
			OnCollisionState: func(_, other *object, state objmgr.CollisionState, _ *objmgr.Contact) error {
				w.note(state.String(), other)
				return nil
			},
		})
		goer.BindBody(partingBody{recordingBody{w, goer}, hearer}, true)
		if stays {
			must(t, w.DestroyExcept(named("hearer")))
			w.expect("exit:goer leave:goer")
		} else {
			must(t, w.DestroyAll())
			w.expect("leave:goer")
		}
	}
}

func named(name string) func(*object) bool {
	return func(o *object) bool { return o.Name() == name }
}

func TestDestroyExceptKeepsWhatIsAttachedToAKeptObject(t *testing.T) {
	w := newWorld(t)
	glow, sword, hero := w.registered("glow", nil), w.registered("sword", nil), w.registered("hero", nil)
	w.registered("wall", hooks{"destroy": func(*object) { must(t, w.pending("dust", nil).AttachTo(hero)) }})
	must(t, sword.AttachTo(hero))
	must(t, glow.AttachTo(sword))
	must(t, w.DestroyExcept(named("hero")))
	w.frame()
	equal(t, w.Count(), 4)
	equal(t, glow.Parent(), sword)
	equal(t, w.Named("dust").Parent(), hero)
}

func TestDestroyExceptFreesAKeptChildOfAParentThatGoes(t *testing.T) {
	for _, create := range []func(*world, string, hooks) *object{(*world).pending, (*world).registered} {
		w := newWorld(t)
		lift, hero := create(w, "lift", nil), create(w, "hero", nil)
		must(t, hero.AttachTo(lift))
		must(t, w.DestroyExcept(named("hero")))
		w.frame()
		equal(t, lift.Alive(), false)
		equal(t, w.IsValid(hero.Token()), true)
		equal(t, hero.Parent(), nil)
	}
}
