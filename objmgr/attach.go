package objmgr

import (
	"errors"
	"math"
)

const maxAttachDepth = 1000

// family links an object to its parent and, as a list, to its children.
type family struct {
	parent                *BaseObject
	firstChild, lastChild *BaseObject
	previous, next        *BaseObject
	x, y, angle           float64 // in the parent's frame
	listed                bool    // in Manager.parents
}

// Parent returns the object that this one is attached to, or nil.
func (o *BaseObject) Parent() *BaseObject {
	if o.family == nil {
		return nil
	}
	return o.family.parent
}

// AttachTo makes the object keep its present place and angle relative to the
// parent, and be destroyed with it. Moving the object itself changes that place.
// Nil detaches. A cycle, a dead parent, or giving any object over 1,000
// ancestors is an error.
func (o *BaseObject) AttachTo(parent *BaseObject) error {
	if parent != nil && parent.state >= dying {
		return errors.New("cannot attach to an object that is destroyed")
	}
	depth := 0
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent() {
		if ancestor == o {
			return errors.New("cannot attach an object to itself, or to one that is attached to it")
		}
		depth++
	}
	if parent != nil && depth+o.generationsBelow() > maxAttachDepth {
		return errors.New("cannot attach: it would make a chain of more than 1000 attached objects")
	}
	if !o.Alive() {
		return nil
	}
	o.detach()
	if parent != nil {
		parent.adopt(o)
		o.rememberOffset()
	}
	o.notifyBody(Reattached)
	return nil
}

func (o *BaseObject) generationsBelow() (most int) {
	if o.family == nil {
		return 0
	}
	for child := o.family.firstChild; child != nil; child = child.family.next {
		most = max(most, 1+child.generationsBelow())
	}
	return most
}

func (o *BaseObject) ensureFamily() *family {
	if o.family == nil {
		o.family, o.linked = &family{}, true
	}
	return o.family
}

func (o *BaseObject) adopt(child *BaseObject) {
	own, its := o.ensureFamily(), child.ensureFamily()
	its.parent, its.previous = o, own.lastChild
	if own.lastChild != nil {
		own.lastChild.family.next = child
	} else {
		own.firstChild = child
	}
	own.lastChild = child
	if !own.listed {
		own.listed = true
		o.manager.parents = append(o.manager.parents, o)
	}
}

func (o *BaseObject) detach() {
	if o.Parent() == nil {
		return
	}
	own, parents := o.family, o.family.parent.family
	if own.previous != nil {
		own.previous.family.next = own.next
	} else {
		parents.firstChild = own.next
	}
	if own.next != nil {
		own.next.family.previous = own.previous
	} else {
		parents.lastChild = own.previous
	}
	own.parent, own.previous, own.next = nil, nil, nil
}

func (o *BaseObject) rememberOffset() {
	parent := o.Parent()
	if parent == nil {
		return
	}
	o.family.x, o.family.y = rotate(o.motion.X-parent.motion.X, o.motion.Y-parent.motion.Y, -parent.motion.Angle)
	o.family.angle = o.motion.Angle - parent.motion.Angle
}

func (o *BaseObject) carryChildren(how Change) {
	for child := o.family.firstChild; child != nil; child = child.family.next {
		dx, dy := rotate(child.family.x, child.family.y, o.motion.Angle)
		x, y, angle := o.motion.X+dx, o.motion.Y+dy, o.motion.Angle+child.family.angle
		if how == Teleported {
			child.teleports++
		} else if x == child.motion.X && y == child.motion.Y && angle == child.motion.Angle {
			continue
		}
		child.motion.X, child.motion.Y, child.motion.Angle = x, y, angle
		child.notifyBody(how)
		child.carryChildren(how)
	}
}

// followParents catches attached objects up with parents that physics moved.
func (m *Manager) followParents() {
	kept := m.parents[:0]
	for _, o := range m.parents {
		if o.family.firstChild == nil {
			o.family.listed = false
			continue
		}
		kept = append(kept, o)
		if o.driven {
			o.carryChildren(Moved)
		}
	}
	clear(m.parents[len(kept):])
	m.parents = kept
}

// The conversions forbid fused multiply-add, whose result depends on the CPU.
func rotate(x, y, angle float64) (float64, float64) {
	if angle == 0 {
		return x, y
	}
	sin, cos := math.Sincos(angle)
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}
