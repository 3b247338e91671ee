package objmgr_test

import (
	"errors"
	"math"
	"testing"
)

func TestChildKeepsItsPlaceByItsParent(t *testing.T) {
	w := newWorld(t)
	child, parent := w.registered("child", nil), w.registered("parent", nil)
	must(t, errors.Join(child.SetPosition(10, 0), child.AttachTo(parent), parent.SetAngle(math.Pi/2)))
	equal(t, place(child), "0.000,10.000")
	must(t, errors.Join(child.SetPosition(1, 20), parent.SetVelocity(5, 0)))
	w.frame()
	equal(t, place(child), "6.000,20.000")
	must(t, parent.Teleport(100, 0))
	equal(t, place(child), "101.000,20.000")
	equal(t, child.Teleports(), 1)
	must(t, child.AttachTo(nil))
	w.frame()
	equal(t, place(child), "101.000,20.000")
}

func TestChildFollowsAParentThatPhysicsMovedBeforeContactsAreFound(t *testing.T) {
	w := newWorld(t)
	parent, child := w.registered("parent", nil), w.registered("child", nil)
	must(t, child.AttachTo(parent))
	w.giveBody(parent, true).X = 7
	w.collide = func() { w.events = append(w.events, place(child)) }
	w.frame()
	w.expect("7.000,0.000")
}

func TestChildrenAreDestroyedWithTheirParent(t *testing.T) {
	w := newWorld(t)
	h := hooks{"destroy": idle}
	parent, child := w.registered("parent", h), w.registered("child", h)
	must(t, errors.Join(child.AttachTo(parent), w.pending("grandchild", h).AttachTo(child)))
	parent.Destroy()
	w.frame()
	w.expect("destroy:parent destroy:child destroy:grandchild")
}

func TestBadAttachmentsAreRefused(t *testing.T) {
	w := newWorld(t)
	root, dead := w.pending("root", nil), w.pending("dead", nil)
	dead.Destroy()
	end := root
	for range 1000 {
		next := w.pending("link", nil)
		must(t, next.AttachTo(end))
		end = next
	}
	for _, err := range []error{root.AttachTo(root), root.AttachTo(end), root.AttachTo(dead), w.pending("last", nil).AttachTo(end)} {
		equal(t, err != nil, true)
	}
	equal(t, root.Parent(), nil)
}

func TestChainBuiltFromTheBottomHasTheSameLimit(t *testing.T) {
	w := newWorld(t)
	top := w.pending("bottom", nil)
	for range 1000 {
		next := w.pending("link", nil)
		must(t, top.AttachTo(next))
		top = next
	}
	equal(t, top.AttachTo(w.pending("last", nil)) != nil, true)
	equal(t, top.Parent(), nil)
}
