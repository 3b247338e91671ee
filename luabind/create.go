package luabind

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/data"
	"github.com/moonlet-run/moonlet/internal/lua51"
	"github.com/moonlet-run/moonlet/objmgr"
)

// build gives a new object its instance and its behaviour's defaults, then runs init.
// The body comes last, since the behaviour and init may each give a part of it.
func (h *Host) build(o *objmgr.BaseObject, s *script, init func(*instance)) error {
	var in *instance
	if s.native != nil {
		in = h.hostGuest(o, s)
	} else {
		in = h.newInstance(o, s)
		o.Data = in
		in.enlist()
	}
	s.population++
	in.unstarted = true
	failure := h.vm.Try(func() {
		body := fieldsByName["body"]
		for _, f := range fields {
			if f.byDefault == nil || f == body {
				continue
			}
			if value := h.inherited(s.class, f.luaName); !lua51.IsNil(value) {
				in.applyDefault(f, value)
			}
		}
		init(in)
		if in.body == nil {
			in.applyBody(nil)
		}
	})
	in.unstarted = s.native == nil
	if failure != nil {
		return in.abort("the creation", failure)
	}
	return nil
}

// applyDefault puts a mistake in the value at the behaviour's line, not its user's.
func (in *instance) applyDefault(f *field, value lua.LValue) {
	h := in.host
	if failure := h.vm.Try(func() { f.byDefault(in, value) }); failure != nil {
		_, message := failure.Place()
		h.vm.Throw(lua.LString(fmt.Sprintf("%v: %s", h.loader.FindKey(in.script.path, f.Name), message)))
	}
}

// abort prepares an object for being rolled back.
func (in *instance) abort(what string, failure *lua51.Error) error {
	if failure.Subject == "" {
		failure.Subject = fmt.Sprintf("%s of %v", what, in)
	}
	if in.object.Alive() {
		in.retire()
		in.ending.cause = fmt.Sprintf("its Start failed in frame %d", in.ending.frame)
	}
	return failure
}

// create is Objects.Create. init is nil, a table or a function.
func (h *Host) create(s *script, init lua.LValue) *instance {
	var made *instance
	_, err := h.world.Objects.CreateWith(s.native, func(o *objmgr.BaseObject) error {
		return h.build(o, s, func(in *instance) {
			made = in
			switch init := init.(type) {
			case *lua.LTable:
				for key, value := range lua51.Pairs(init) {
					h.vm.Set(&in.table, key, value)
				}
			case *lua.LFunction:
				if h.inherited(s.class, fieldsByName["body"].luaName) != lua.LNil {
					// The function may write self.body's keys, if the default is whole.
					_ = h.vm.Try(func() { in.applyBody(nil) })
				}
				h.vm.Call1(init, &in.table)
			}
		})
	})
	if failure, ok := errors.AsType[*lua51.Error](err); ok {
		h.vm.Rethrow(failure)
	}
	h.must(err)
	return made
}

// setData writes a field from a scene.
func (in *instance) setData(entry data.Entry) {
	if table, ok := entry.Value.(*data.Map); ok && entry.Key == "body" {
		in.changeBody(bodyState{given: table})
		return
	}
	in.host.vm.Set(&in.table, lua.LString(entry.Key), in.host.toLua(entry.Value))
}
