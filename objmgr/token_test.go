package objmgr_test

import (
	"strings"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

func (w *world) expectDead(t token) {
	w.t.Helper()
	before, count := t, w.Count()
	w.logged.Reset()
	equal(w.t, w.IsValid(t) || w.HasRegistration(t) || w.TryGetRegistration(&t), false)
	_, err := w.Get(&t)
	isError(w.t, err, objmgr.ErrBadToken)
	_, err = w.Lookup(t)
	isError(w.t, err, objmgr.ErrBadToken)
	equal(w.t, strings.Count(w.logged.String(), "look-up failed"), 2)
	equal(w.t, t, before)
	w.Destroy(t)
	w.SkipFrame(t)
	must(w.t, w.Settle())
	equal(w.t, w.Count(), count)
}

func TestZeroTokenIsInvalid(t *testing.T) {
	w := newWorld(t)
	w.expectDead(token{})
	w.registered("first", nil)
	w.expectDead(token{})
}

func TestPendingToken(t *testing.T) {
	w := newWorld(t)
	o := w.pending("a", nil)
	pending := o.Token()
	equal(t, pending.Registered() || w.IsValid(pending) || w.HasRegistration(pending) || w.TryGetRegistration(&pending), false)
	got, err := w.Get(&pending)
	must(t, err)
	equal(t, got, o)
	equal(t, pending, o.Token())
	equal(t, o.Pending(), true)
	_, err = w.Lookup(pending)
	isError(t, err, objmgr.ErrBadToken)
}

func TestPendingTokenAfterTheCommit(t *testing.T) {
	w := newWorld(t)
	o := w.pending("a", nil)
	old := o.Token()
	w.frame()
	equal(t, w.IsValid(old), false)
	equal(t, w.HasRegistration(old), true)
	_, err := w.Lookup(old)
	isError(t, err, objmgr.ErrBadToken)

	byGet, byTry := old, old
	_, err = w.Get(&byGet)
	must(t, err)
	equal(t, w.TryGetRegistration(&byTry), true)
	equal(t, byGet, o.Token())
	equal(t, byTry, o.Token())
	equal(t, w.IsValid(byGet) && w.TryGetRegistration(&byTry), true)
	got, err := w.Lookup(byTry)
	must(t, err)
	equal(t, got, o)
}

func TestDeadTokensStayDeadWhenTheirSlotIsReused(t *testing.T) {
	w := newWorld(t)
	var dead []token
	for i := range 20 {
		o := w.pending("a", nil)
		pending := o.Token()
		equal(t, strings.HasPrefix(pending.String(), "token(0, "), true)
		w.frame()
		for _, old := range dead {
			w.expectDead(old)
		}
		dead = append(dead, pending, o.Token())
		if i%2 == 0 {
			o.Destroy()
			w.frame()
		} else {
			must(t, w.DestroyAll())
		}
	}
}

func TestManagersShareNothing(t *testing.T) {
	one, other := newWorld(t), newWorld(t)
	one.registered("a", hooks{"update": idle})
	other.frame()
	one.expect("")
	equal(t, other.Count(), 0)
}
