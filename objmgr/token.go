// Package objmgr owns the objects of a game and runs its frames.
//
// A [Manager] hands out an [ObjToken] for each [BaseObject]. An object is
// pending from its creation to the end of that frame, and registered from then
// until it is destroyed. [Manager.UpdateAll] runs one frame in a fixed order.
//
// The package knows neither Lua nor a physics engine: behaviours are Go
// functions, and [Physics] is an interface. A Manager is for one goroutine.
package objmgr

import (
	"errors"
	"fmt"
)

// ErrBadToken is wrapped by the error of a look-up that finds no object.
var ErrBadToken = errors.New("the token names no living object")

// ObjToken names one object. The zero token is invalid, and the token of a
// destroyed object never becomes valid again.
type ObjToken struct {
	// generation is the object's serial number. 64 bits do not wrap, so one
	// counter serves every slot and outlives DestroyAll.
	generation uint64
	index      uint32
	registered bool
}

// Registered reports whether this is the registered form of the token. It says
// nothing of whether the object still lives.
func (t ObjToken) Registered() bool { return t.registered }

// String gives the index, the generation and the form of the token.
func (t ObjToken) String() string {
	form := "pending"
	if t.registered {
		form = "registered"
	}
	return fmt.Sprintf("token(%d, %d, %s)", t.index, t.generation, form)
}

func (m *Manager) find(t ObjToken) *BaseObject {
	if int(t.index) < len(m.slots) {
		if o := m.slots[t.index]; o != nil && o.serial == t.generation {
			return o
		}
	}
	return nil
}

// IsValid is true only for the registered token of a living object. It does
// not resolve a pending token.
func (m *Manager) IsValid(t ObjToken) bool {
	return t.registered && m.HasRegistration(t)
}

// HasRegistration reports whether the token, pending or not, names a living,
// registered object.
func (m *Manager) HasRegistration(t ObjToken) bool {
	o := m.find(t)
	return o != nil && o.registered
}

// TryGetRegistration is HasRegistration, and also replaces a pending token by
// the registered one once its object has been committed.
func (m *Manager) TryGetRegistration(t *ObjToken) bool {
	if !m.HasRegistration(*t) {
		return false
	}
	t.registered = true
	return true
}

// Get returns the token's object, pending or registered, and upgrades the token
// in place if the object has been committed. The error is also logged.
func (m *Manager) Get(t *ObjToken) (*BaseObject, error) {
	o := m.find(*t)
	if o == nil {
		return nil, m.badToken(*t)
	}
	t.registered = o.registered
	return o, nil
}

// Lookup returns the object of a registered token. Any other token, a pending
// one included, gives an error, which is also logged.
func (m *Manager) Lookup(t ObjToken) (*BaseObject, error) {
	if !m.IsValid(t) {
		return nil, m.badToken(t)
	}
	return m.slots[t.index], nil
}

func (m *Manager) badToken(t ObjToken) error {
	err := fmt.Errorf("%v: %w", t, ErrBadToken)
	m.logger.Error("objmgr: look-up failed", "error", err)
	return err
}
