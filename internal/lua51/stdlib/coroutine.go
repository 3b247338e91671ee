package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/lua51"
)

func (lib *library) coroutines() *lua.LTable {
	vm := lib.vm
	thread := func(L *lua.LState) *lua51.Thread {
		t, ok := L.Get(1).(*lua51.Thread)
		if !ok {
			L.ArgError(1, "coroutine expected")
		}
		return t
	}
	push := func(L *lua.LState, values ...lua.LValue) int {
		for _, value := range values {
			L.Push(value)
		}
		return len(values)
	}
	return vm.State().SetFuncs(lua51.NewTable(0, 0), map[string]lua.LGFunction{
		"create": func(L *lua.LState) int { return push(L, vm.NewThread(L.CheckFunction(1))) },
		"yield":  func(*lua.LState) int { return vm.Yield(vm.Args()...) },
		"status": func(L *lua.LState) int { return push(L, lua.LString(thread(L).Status())) },
		"running": func(L *lua.LState) int {
			if t := vm.Running(); t != nil {
				return push(L, t)
			}
			return push(L, lua.LNil)
		},
		"resume": func(L *lua.LState) int {
			values, failure := vm.Resume(thread(L), vm.Args()[1:]...)
			if failure != nil {
				return push(L, lua.LFalse, failure.Value)
			}
			return push(L, lua.LTrue) + push(L, values...)
		},
		"wrap": func(L *lua.LState) int {
			t := vm.NewThread(L.CheckFunction(1))
			return push(L, vm.Function(func(L *lua.LState) int {
				values, failure := vm.Resume(t, vm.Args()...)
				if failure != nil {
					vm.Rethrow(failure)
				}
				return push(L, values...)
			}))
		},
	})
}
