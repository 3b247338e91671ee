package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/lua51"
)

func (s *selfHandler) Inspect() ([]lua51.Variable, *lua.LTable)  { return s.owner().inspect() }
func (t *tokenHandler) Inspect() ([]lua51.Variable, *lua.LTable) { return t.owner().inspect() }

// inspect gives a debugger the engine's fields, which a dead object no longer has.
func (in *instance) inspect() (shown []lua51.Variable, rest *lua.LTable) {
	if !in.object.Alive() {
		return []lua51.Variable{{Name: "(alive)", Value: lua.LFalse}}, &in.table
	}
	for _, f := range fields {
		shown = append(shown, lua51.Variable{Name: f.Name, Value: f.get(in)})
	}
	for _, key := range footingKeys {
		if value, ok := in.footingField(key.Name); ok {
			shown = append(shown, lua51.Variable{Name: key.Name, Value: value})
		}
	}
	return shown, &in.table
}
