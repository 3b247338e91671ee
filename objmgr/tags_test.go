package objmgr_test

import (
	"slices"
	"testing"
)

func TestTagsFindRegisteredObjectsOldestFirst(t *testing.T) {
	w := newWorld(t)
	a, b, p := w.registered("a", nil), w.registered("b", nil), w.pending("p", nil)
	p.AddTag("foe")
	_, found := w.FindTokensByTag("foe")
	equal(t, found, false)
	for _, o := range []*object{b, a, a} {
		o.AddTag("foe")
	}
	first, _ := w.FindTokensByTag("foe")
	equal(t, first, a.Token())
	equal(t, slices.Equal(w.FindAllByTag("foe"), []token{a.Token(), b.Token()}), true)
	equal(t, slices.Equal(slices.Collect(w.Tagged("foe")), []*object{a, b, p}), true)
	equal(t, slices.Equal(a.Tags(), []string{"foe"}), true)
	a.RemoveTag("foe")
	b.Destroy()
	w.frame()
	equal(t, slices.Equal(w.FindAllByTag("foe"), []token{p.Token()}), true)
}

func TestNamedGivesTheOldestLivingObject(t *testing.T) {
	w := newWorld(t)
	older, younger := w.pending("other", nil), w.pending("door", nil)
	older.SetName("door")
	equal(t, w.Named("other"), nil)
	equal(t, w.Named("door"), older)
	older.Destroy()
	older.SetName("ghost")
	equal(t, w.Named("door"), younger)
	equal(t, w.Named("ghost"), nil)
}
