// Package physics gives objects bodies, contacts, joints and queries.
package physics

import (
	"errors"

	"github.com/moonlet-run/moonlet/objmgr"
)

var errUnbuilt = errors.New("physics does not simulate yet")

type (
	World     struct{}
	Prototype struct{}
	Joint     struct{}
)

func NewWorld() *World                                                    { return &World{} }
func NewPrototype(BodyDef) (*Prototype, error)                            { return &Prototype{}, nil }
func (*World) Move(float64)                                               {}
func (*World) Collide()                                                   {}
func (*World) SetGravity(x, y float64) error                              { return nil }
func (*World) Gravity() (x, y float64)                                    { return 0, 0 }
func (*World) SetBody(*objmgr.BaseObject, *Prototype)                     {}
func (*World) ApplyImpulse(o *objmgr.BaseObject, x, y float64) error      { return errUnbuilt }
func (*World) ApplyForce(o *objmgr.BaseObject, x, y float64) error        { return errUnbuilt }
func (*World) Contacts(*objmgr.BaseObject) []Touch                        { return nil }
func (*World) Raycast(x1, y1, x2, y2 float64, f Filter) (Hit, bool)       { return Hit{}, false }
func (*World) QueryPoint(x, y float64, f Filter) []*objmgr.BaseObject     { return nil }
func (*World) QueryBox(x, y, w, h float64, f Filter) []*objmgr.BaseObject { return nil }
func (*World) QueryCircle(x, y, r float64, f Filter) []*objmgr.BaseObject { return nil }
func (*World) AddJoint(JointDef) (*Joint, error)                          { return nil, errUnbuilt }
func (*Joint) Remove()                                                    {}
func (*Joint) Alive() bool                                                { return false }
func (*Joint) SetRate(float64) error                                      { return errUnbuilt }
