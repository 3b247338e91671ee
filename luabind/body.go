package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/api"
	"github.com/moonlet-run/moonlet/internal/bodydef"
	"github.com/moonlet-run/moonlet/internal/data"
	"github.com/moonlet-run/moonlet/internal/diag"
	"github.com/moonlet-run/moonlet/internal/lua51"
	"github.com/moonlet-run/moonlet/internal/luadata"
	"github.com/moonlet-run/moonlet/physics"
)

// parsedBody is a body table, and what physics made of it.
type parsedBody struct {
	table     *data.Map
	prototype *physics.Prototype
}

// bodyState holds what one object says about its body, beyond its behaviour's
// default. The layers stay apart so that an edit to the default can show through.
type bodyState struct {
	given  *data.Map // by the scene or Create
	whole  bool      // given replaces the default, even when it is nil
	tweaks *data.Map // written through self.body
	view   *lua.LTable
}

func bodyRecord() module {
	return module{name: "Body", kind: api.Record, fields: bodydef.Keys,
		doc: "An object's place in physics. The same table serves in a scene, a behaviour, `Objects.Create` and `SetBody`."}
}

func bodyField() *field {
	return &field{
		Key: key("body", "Body?", "Its body. Writing one of its keys takes effect at once."),
		get: func(in *instance) lua.LValue {
			if in.bodyTable(in.body) == nil {
				return lua.LNil
			}
			if in.ownBody().view == nil {
				in.body.view = &lua.LTable{Metatable: &lua51.Native{Handler: (*bodyView)(in)}}
			}
			return in.body.view
		},
		set: func(in *instance, value lua.LValue) {
			given := in.host.tableOf("body", value, in.host.vm.Where())
			in.changeBody(bodyState{given: given, whole: !in.unstarted || given == nil})
		},
		layered:   true,
		byDefault: func(in *instance, _ lua.LValue) { in.applyBody(in.body) },
	}
}

// tableOf reads a table of named keys. Nil and false mean none.
func (h *Host) tableOf(name string, value lua.LValue, pos diag.Pos) *data.Map {
	if lua.LVIsFalse(value) {
		return nil
	}
	converted, err := luadata.From(value, pos)
	if err != nil {
		h.must(diag.Errorf(pos, "%s: %v", name, err))
	}
	table, ok := converted.(*data.Map)
	if !ok {
		h.must(diag.Errorf(pos, "%s must be a table of named keys, not %s", name, describe(value)))
	}
	return table
}

func (in *instance) ownBody() *bodyState {
	if in.body == nil {
		in.body = &bodyState{}
	}
	return in.body
}

// changeBody leaves the old body as it was if the new one is refused.
func (in *instance) changeBody(next bodyState) {
	next.view = in.ownBody().view
	in.applyBody(&next)
	*in.body = next
}

// defaultBody returns the behaviour's body, and converts it only when it has changed.
func (h *Host) defaultBody(s *script) *parsedBody {
	value := h.inherited(s.class, fieldsByName["body"].luaName)
	if lua.LVIsFalse(value) {
		s.body = parsedBody{}
	} else if s.body.table == nil || !luadata.Matches(value, s.body.table) {
		s.body = parsedBody{table: h.tableOf("body", value, h.loader.FindKey(s.path, "body"))}
	}
	return &s.body
}

func (in *instance) bodyTable(state *bodyState) *data.Map {
	if state == nil {
		return in.host.defaultBody(in.script).table
	}
	table := state.given
	if !state.whole {
		table = bodydef.Overlay(in.host.defaultBody(in.script).table, table)
	}
	if table != nil && state.tweaks != nil {
		for _, tweak := range state.tweaks.Entries {
			table = bodydef.Overlay(table, &data.Map{Pos: table.Pos, Entries: []data.Entry{tweak}})
		}
	}
	return table
}

func (in *instance) applyBody(state *bodyState) {
	parsed := &parsedBody{table: in.bodyTable(state)}
	if parsed.table == in.script.body.table {
		parsed = &in.script.body
	}
	if parsed.table != nil && parsed.prototype == nil {
		prototype, err := bodydef.Parse(parsed.table)
		in.host.must(err)
		parsed.prototype = prototype
	}
	in.host.world.Physics.SetBody(in.object, parsed.prototype)
}

// bodyView is self.body.
type bodyView instance

func (v *bodyView) String() string { return "the body of " + (*instance)(v).String() }
func (v *bodyView) Data() any      { return (*instance)(v).bodyTable(v.body) }

func (v *bodyView) lookUp(key lua.LValue) any {
	value, known := bodydef.Get((*instance)(v).bodyTable(v.body), textOr(key, ""))
	if !known {
		v.host.vm.Raise("a body has no key %s%s", describe(key), hintAmong(textOr(key, ""), bodydef.Keys))
	}
	return value
}

func (v *bodyView) Index(key lua.LValue) lua.LValue { return v.host.toLua(v.lookUp(key)) }

func (v *bodyView) NewIndex(key, value lua.LValue) {
	if luadata.Matches(value, v.lookUp(key)) {
		return
	}
	pos := v.host.vm.Where()
	converted, err := luadata.From(value, pos)
	v.host.must(err)
	next := *v.body
	next.tweaks = next.tweaks.With(data.Entry{Key: key.String(), Value: converted, Pos: pos})
	(*instance)(v).changeBody(next)
}
