package modules

import (
	"bytes"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/lua51"
)

// Reload runs the changed files among paths again, and gives their modules the
// new fields. It returns those modules. If one fails, none changes.
func (l *Loader) Reload(paths []string) (changed []*Module, failure *lua51.Error) {
	var fresh []Module
	failure = l.vm.Try(func() {
		for _, path := range paths {
			module := l.modules[path]
			if module == nil {
				continue
			}
			if source := l.read(path); !bytes.Equal(source, module.source) {
				value := l.run(path, source, NameOf(path))
				if value.Type() != module.Value.Type() {
					l.vm.Raise("%s:1: the file must still return a %s", path, module.Value.Type())
				}
				changed, fresh = append(changed, module), append(fresh, Module{Value: value, source: source})
			}
		}
	})
	if failure != nil {
		return nil, failure
	}
	for i, module := range changed {
		module.source = fresh[i].source
		if live, ok := module.Value.(*lua.LTable); ok {
			saved := fresh[i].Value.(*lua.LTable)
			for key := range lua51.Pairs(live) {
				l.vm.RawSet(live, key, lua.LNil)
			}
			for key, value := range lua51.Pairs(saved) {
				l.vm.RawSet(live, key, value)
			}
			live.Metatable = saved.Metatable
		}
	}
	return changed, nil
}
