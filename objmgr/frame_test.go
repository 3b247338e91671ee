package objmgr_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

func TestOrderOfAFrame(t *testing.T) {
	w := newWorld(t)
	all := hooks{"enter": idle, "update": idle, "exit": idle, "destroy": idle}
	gone := w.registered("gone", nil)
	a := w.registered("a", all)
	gone.Destroy()
	w.registered("filler", nil).Destroy()
	w.registered("b", all) // younger than a, in a lower slot
	w.collide = func() { w.note("collide", a) }
	w.giveBody(w.pending("p", all), true)
	w.giveBody(w.pending("q", nil), true)
	a.Destroy()
	w.frame()
	w.expect("enter:a enter:b collide:a update:a update:b exit:a exit:b destroy:a join:p join:q")
	w.frame()
	w.expect("enter:b enter:p collide:a update:b update:p exit:b exit:p")
}

func TestMotionIsAppliedBeforeFrameEnterUnlessPhysicsDrivesIt(t *testing.T) {
	w := newWorld(t)
	free := w.registered("free", hooks{"enter": func(o *object) { equal(t, place(o), "2.000,3.000") }})
	driven := w.registered("driven", nil)
	w.giveBody(driven, true)
	must(t, errors.Join(free.SetVelocity(2, 3), free.SetSpin(1), driven.SetVelocity(2, 3)))
	w.frame()
	w.expect("enter:free")
	equal(t, free.Motion().Angle, 1)
	equal(t, place(driven), "0.000,0.000")
}

func TestBadNumbersAreRefused(t *testing.T) {
	w := newWorld(t)
	o := w.registered("a", nil)
	for _, bad := range []float64{math.NaN(), math.Inf(-1), 2 * objmgr.MaxMagnitude} {
		for _, err := range []error{
			o.SetPosition(1, bad), o.Teleport(bad, 1), o.SetVelocity(1, bad), o.SetAngle(bad), o.SetSpin(bad), w.UpdateAll(bad),
		} {
			equal(t, err != nil, true)
		}
	}
	equal(t, o.Motion(), objmgr.Motion{})
}

func TestFrameworkCallsAreRefusedInHooks(t *testing.T) {
	w := newWorld(t)
	try := func(*object) {
		isError(t, w.UpdateAll(1), objmgr.ErrInsideHook)
		isError(t, w.Settle(), objmgr.ErrInsideHook)
		isError(t, w.DestroyExcept(named("a")), objmgr.ErrInsideHook)
	}
	w.registered("a", hooks{"start": try, "update": try, "destroy": try})
	w.frame()
	must(t, w.DestroyAll())
	w.expect("start:a update:a destroy:a")
}

func TestAFailingHookDoesNotStopTheFrame(t *testing.T) {
	w := newWorld(t)
	broken := w.registered("broken", nil)
	w.registered("sound", hooks{"update": idle})
	broken.SetBehaviour(&objmgr.Behaviour{Update: func(*object, float64) error { return errHook }})
	err := w.UpdateAll(1)
	isError(t, err, errHook)
	var failure *objmgr.HookError
	equal(t, errors.As(err, &failure) && failure.Object == broken.Token(), true)
	w.expect("update:sound")
	broken.SetBehaviour(nil)
	w.frame()
}

func TestStepDoneFollowsEachStep(t *testing.T) {
	var steps []int
	must(t, objmgr.New(objmgr.Options{StepDone: func(step int) { steps = append(steps, step) }}).UpdateAll(1))
	equal(t, fmt.Sprint(steps), "[1 2 3 4 5 6]")
}

func TestSkipFrameBetweenFrames(t *testing.T) {
	w := newWorld(t)
	o := w.registered("a", hooks{"enter": idle, "update": idle, "exit": idle})
	must(t, o.SetVelocity(1, 0))
	w.SkipFrame(o.Token())
	w.collide = func() { equal(t, o.Active(), false) }
	w.frame()
	w.expect("")
	w.collide = nil
	w.frame()
	w.expect("enter:a update:a exit:a")
	equal(t, place(o), "1.000,0.000")
}

func TestSkipFrameFromHooks(t *testing.T) {
	for hook, want := range map[string][2]string{
		"update":  {"update:skipper destroy:skipper", "update:a"},
		"destroy": {"update:a destroy:skipper", ""},
	} {
		w := newWorld(t)
		h := hooks{"destroy": idle}
		h[hook] = func(*object) { w.SkipFrame(w.Named("a").Token()) }
		skipper := w.registered("skipper", h)
		w.registered("a", hooks{"update": idle})
		skipper.Destroy()
		for _, events := range want {
			w.frame()
			w.expect(events)
		}
	}
}

func TestPauseStopsPhysicsMotionAndLifetimes(t *testing.T) {
	w := newWorld(t)
	a, menu := w.registered("a", hooks{"update": idle}), w.registered("menu", hooks{"update": idle})
	menu.SetPausable(false)
	a.SetLifetime(1)
	must(t, a.SetVelocity(1, 0))
	w.collide = func() { w.note("collide", a) }
	w.SetPaused(true)
	w.frame()
	w.expect("update:menu")
	equal(t, place(a), "0.000,0.000")
	w.SetPaused(false)
	w.frame()
	w.expect("collide:a update:a update:menu")
	equal(t, a.Alive(), false)
}

func TestLifetimeEndsOnTheNearestTick(t *testing.T) {
	for seconds, want := range map[float64]int{-1: 1, 0: 1, 0.1: 6, 0.105: 6, 0.11: 7, 1: 60, math.Inf(1): 100} {
		w := newWorld(t)
		o := w.registered("a", nil)
		o.SetLifetime(seconds)
		frames := 0
		for ; o.Alive() && frames < 100; frames++ {
			must(t, w.UpdateAll(1.0/60))
		}
		equal(t, frames, want)
	}
}
