package objmgr_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

type (
	object = objmgr.BaseObject
	token  = objmgr.ObjToken
)

var errHook = errors.New("the hook failed")

// world is a manager that records what happens in it.
type world struct {
	*objmgr.Manager
	t       testing.TB
	events  []string
	logged  bytes.Buffer
	collide func()
}

func newWorld(t testing.TB) *world {
	w := &world{t: t}
	w.Manager = objmgr.New(objmgr.Options{Physics: w, Logger: slog.New(slog.NewTextHandler(&w.logged, nil))})
	return w
}

func (w *world) Move(float64) {}

func (w *world) Collide() {
	if w.collide != nil {
		w.collide()
	}
}

func (w *world) note(what string, o *object) { w.events = append(w.events, what+":"+o.Name()) }

// expect checks the events since its last call.
func (w *world) expect(want string) {
	w.t.Helper()
	equal(w.t, strings.Join(w.events, " "), want)
	w.events = nil
}

// hooks maps "start", "enter", "update", "exit" or "destroy" to an action.
type hooks map[string]func(self *object)

func idle(*object) {}

func (w *world) behaviour(h hooks) *objmgr.Behaviour {
	once := func(name string) func(*object) error {
		if h[name] == nil {
			return nil
		}
		return func(o *object) error { w.note(name, o); h[name](o); return nil }
	}
	timed := func(name string) func(*object, float64) error {
		if h[name] == nil {
			return nil
		}
		return func(o *object, _ float64) error { return once(name)(o) }
	}
	return &objmgr.Behaviour{
		Start: once("start"), FrameEnter: timed("enter"), Update: timed("update"),
		FrameExit: timed("exit"), OnDestroy: once("destroy"),
	}
}

func (w *world) pending(name string, h hooks) *object {
	w.t.Helper()
	var made *object
	_, err := w.CreateWith(w.behaviour(h), func(o *object) error { made = o; o.SetName(name); return nil })
	must(w.t, err)
	return made
}

func (w *world) registered(name string, h hooks) *object {
	w.t.Helper()
	o := w.pending(name, h)
	must(w.t, w.Settle())
	return o
}

func (w *world) frame() {
	w.t.Helper()
	must(w.t, w.UpdateAll(1))
}

type recordingBody struct {
	w *world
	o *object
}

func (w *world) giveBody(o *object, driven bool) *objmgr.Motion {
	return o.BindBody(recordingBody{w, o}, driven)
}

func (b recordingBody) Join()                 { b.w.note("join", b.o) }
func (b recordingBody) Part()                 {}
func (b recordingBody) Leave()                { b.w.note("leave", b.o) }
func (b recordingBody) Changed(objmgr.Change) {}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func isError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

func place(o *object) string {
	x, y := o.Position()
	return fmt.Sprintf("%.3f,%.3f", x, y)
}
