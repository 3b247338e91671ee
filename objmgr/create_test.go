package objmgr_test

import (
	"errors"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

func TestStartRunsAtOnceAfterTheInitializerWithItsOwnToken(t *testing.T) {
	w := newWorld(t)
	var inStart token
	start := func(o *object) { inStart = o.Token(); w.giveBody(o, true) }
	made, err := w.CreateWith(w.behaviour(hooks{"start": start}), func(o *object) error { o.SetName("a"); return nil })
	must(t, err)
	w.expect("start:a")
	equal(t, made, inStart)
	equal(t, w.Count(), 1)
	w.frame()
	w.expect("join:a")
}

func TestFailedStartIsRolledBack(t *testing.T) {
	w := newWorld(t)
	var inStart token
	b := w.behaviour(hooks{"destroy": idle})
	b.Start = func(o *object) error {
		inStart = o.Token()
		o.SetName("a")
		w.giveBody(o, true)
		return errHook
	}
	made, err := w.Create(b)
	isError(t, err, errHook)
	equal(t, made, token{})
	w.expectDead(inStart)
	w.expect("leave:a")
	equal(t, w.Count(), 0)
	equal(t, w.Named("a"), nil)
}

func TestBatchBuildsAllBeforeAnyStart(t *testing.T) {
	w := newWorld(t)
	named := func(name string, b *objmgr.Behaviour) objmgr.Spec {
		return objmgr.Spec{Behaviour: b, Init: func(o *object) error { o.SetName(name); return nil }}
	}
	plain := w.behaviour(hooks{"start": idle, "destroy": idle})
	tokens, err := w.CreateBatch([]objmgr.Spec{
		named("a", w.behaviour(hooks{"start": func(*object) { equal(t, w.Count(), 4); w.Named("victim").Destroy() }})),
		named("broken", &objmgr.Behaviour{Start: func(*object) error { return errHook }}),
		{Behaviour: plain, Init: func(*object) error { return errHook }},
		named("victim", plain),
		named("z", plain),
	})
	isError(t, err, errHook)
	w.expect("start:a start:z")
	equal(t, tokens[4], w.Named("z").Token())
	for _, dead := range tokens[1:4] {
		w.expectDead(dead)
	}
}

func TestObjectLimit(t *testing.T) {
	m := objmgr.New(objmgr.Options{MaxObjects: 1})
	first, err := m.Create(nil)
	must(t, err)
	_, err = m.Create(nil)
	isError(t, err, objmgr.ErrTooManyObjects)
	m.Destroy(first)
	_, err = m.Create(nil)
	must(t, err)
}

func TestEndlessChainsInStart(t *testing.T) {
	for _, c := range []struct {
		name            string
		branches, limit int
		want            error
	}{
		{"straight", 1, 0, objmgr.ErrEndlessChain},
		{"branching", 3, 0, objmgr.ErrEndlessChain},
		{"branching into the object limit", 2, 100, objmgr.ErrTooManyObjects},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := objmgr.New(objmgr.Options{MaxObjects: c.limit})
			starts := 0
			b := &objmgr.Behaviour{}
			b.Start = func(*object) (err error) {
				if starts++; starts > 10_000 {
					t.Fatal("the chain goes on")
				}
				for range c.branches {
					_, err = m.Create(b)
				}
				return err
			}
			_, err := m.Create(b)
			isError(t, err, c.want)
			equal(t, m.Count(), 0)
			_, err = m.Create(nil)
			must(t, err)
		})
	}
}

func TestEndlessChainsInOnDestroy(t *testing.T) {
	for branches := 1; branches <= 2; branches++ {
		for _, destroys := range []bool{true, false} {
			w := newWorld(t)
			b := &objmgr.Behaviour{}
			b.OnDestroy = func(*object) (err error) {
				for range branches {
					var made token
					if made, err = w.Create(b); destroys {
						w.Destroy(made)
					}
				}
				return err
			}
			o := w.registered("a", nil)
			o.SetBehaviour(b)
			if destroys {
				o.Destroy()
				isError(t, w.UpdateAll(1), objmgr.ErrEndlessChain)
			} else {
				isError(t, w.DestroyAll(), objmgr.ErrEndlessChain)
			}
			equal(t, w.Count(), 0)
		}
	}
}

func TestEndlessChainInATeardownDoesNotRevisitWhatStays(t *testing.T) {
	w := newWorld(t)
	kept := w.registered("kept", nil)
	b := &objmgr.Behaviour{}
	b.OnDestroy = func(*object) error { _, err := w.Create(b); return err }
	_, err := w.Create(b)
	must(t, err)
	visits := 0
	err = w.DestroyExcept(func(o *object) bool {
		if o == kept {
			visits++
		}
		return o == kept
	})
	equal(t, errors.Is(err, objmgr.ErrEndlessChain), true)
	equal(t, visits, 1)
	equal(t, w.Count(), 1)
}
