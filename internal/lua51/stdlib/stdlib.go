// Package stdlib is the part of Lua's standard library that needs no file.
package stdlib

import (
	"io"
	"math/rand/v2"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/lua51"
	"github.com/moonlet-run/moonlet/internal/lua51/compile"
)

// Options connects the library to a game.
type Options struct {
	// Stdout gets each print in one Write.
	Stdout io.Writer
	// Random is the state behind math.random.
	Random *rand.PCG
}

type library struct {
	Options
	vm *lua51.VM
}

// Open puts the library in the VM's globals.
func Open(vm *lua51.VM, options Options) {
	L, lib := vm.State(), &library{options, vm}
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		vm.Call1(vm.Function(open))
	}
	for _, name := range []string{"dofile", "loadfile", "load", "module", "require", "_printregs", "collectgarbage"} {
		L.SetGlobal(name, lua.LNil)
	}
	L.SetFuncs(vm.Globals, map[string]lua.LGFunction{
		"print": lib.print, "tostring": lib.tostring, "pcall": lib.pcall, "xpcall": lib.xpcall,
		"loadstring": lib.loadstring, "getmetatable": lib.getmetatable, "setmetatable": lib.setmetatable,
	})
	L.SetFuncs(L.GetGlobal("math").(*lua.LTable), map[string]lua.LGFunction{"random": lib.random, "randomseed": lib.randomseed})
	L.SetGlobal("coroutine", lib.coroutines())
}

func (lib *library) text(value lua.LValue) lua.LValue {
	if method := lib.vm.Metafield(value, "__tostring"); !lua51.IsNil(method) {
		return lib.vm.Call1(method, value)
	}
	if handler := lua51.HandlerOf(value); handler != nil {
		return lua.LString(handler.String())
	}
	return lua.LString(value.String())
}

func (lib *library) tostring(L *lua.LState) int {
	L.Push(lib.text(L.CheckAny(1)))
	return 1
}

func (lib *library) print(L *lua.LState) int {
	parts := make([]string, L.GetTop())
	for i := range parts {
		parts[i] = lib.text(L.Get(i + 1)).String()
	}
	_, _ = io.WriteString(lib.Stdout, strings.Join(parts, "\t")+"\n")
	return 0
}

func (lib *library) protected(L *lua.LState, handler lua.LValue) int {
	if failure := lib.vm.PCall(L.GetTop()-1, handler); failure != nil {
		L.Push(lua.LFalse)
		L.Push(failure.Value)
		return 2
	}
	L.Insert(lua.LTrue, 1)
	return L.GetTop()
}

func (lib *library) pcall(L *lua.LState) int {
	L.CheckAny(1)
	return lib.protected(L, nil)
}

func (lib *library) xpcall(L *lua.LState) int {
	handler := L.CheckAny(2)
	L.SetTop(1)
	return lib.protected(L, handler)
}

func (lib *library) loadstring(L *lua.LState) int {
	proto, err := compile.Chunk(L.OptString(2, "[string]"), []byte(L.CheckString(1)))
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	L.Push(lib.vm.Closure(proto))
	return 1
}

func (lib *library) getmetatable(L *lua.LState) int {
	shown := lib.vm.Metafield(L.CheckAny(1), "__metatable")
	if metatable := lib.vm.Metatable(L.Get(1)); metatable != nil && lua51.IsNil(shown) {
		shown = metatable
	}
	L.Push(shown)
	return 1
}

func (lib *library) setmetatable(L *lua.LState) int {
	t := L.CheckTable(1)
	L.CheckTypes(2, lua.LTNil, lua.LTTable)
	if lua51.HandlerOf(t) != nil || !lua51.IsNil(lib.vm.Metafield(t, "__metatable")) {
		lib.vm.Raise("cannot change a protected metatable")
	}
	lib.vm.SetMetatable(t, L.Get(2))
	L.SetTop(1)
	return 1
}

func (lib *library) random(L *lua.LState) int {
	fraction := float64(lib.Random.Uint64()>>11) / (1 << 53)
	if L.GetTop() == 0 {
		L.Push(lua.LNumber(fraction))
		return 1
	}
	low, high := int64(1), L.CheckInt64(1)
	if L.GetTop() > 1 {
		low, high = high, L.CheckInt64(2)
	}
	if low > high {
		L.ArgError(L.GetTop(), "interval is empty")
	}
	L.Push(lua.LNumber(low + int64(fraction*float64(high-low+1))))
	return 1
}

func (lib *library) randomseed(L *lua.LState) int {
	Seed(lib.Random, L.CheckInt64(1))
	return 0
}

// Seed restarts a generator as math.randomseed does.
func Seed(random *rand.PCG, seed int64) { random.Seed(uint64(seed), 0x6d6f6f6e6c6574) }
