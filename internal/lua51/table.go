package lua51

import (
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// NewTable returns an empty table with room for that many list items and named
// fields. LState.NewTable would take 3 KB.
func NewTable(items, fields int) *lua.LTable {
	t := &lua.LTable{Metatable: lua.LNil}
	if items > 0 {
		inside(t).array = make([]lua.LValue, 0, items)
	}
	if fields > 0 {
		inside(t).strdict = make(map[string]lua.LValue, fields)
	}
	return t
}

// NewList returns a table of the values, and keeps the slice.
func NewList(values []lua.LValue) *lua.LTable {
	t := NewTable(0, 0)
	inside(t).array = values
	return t
}

// RawGet is rawget.
func RawGet(t *lua.LTable, key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		if value, ok := inside(t).strdict[string(name)]; ok {
			return value
		}
		return lua.LNil
	}
	return t.RawGet(key)
}

// RawSet is rawset. It raises an error for a nil or NaN key.
func (vm *VM) RawSet(t *lua.LTable, key, value lua.LValue) {
	switch k := key.(type) {
	case lua.LString:
		fields := inside(t).strdict
		if _, present := fields[string(k)]; present && !IsNil(value) {
			fields[string(k)] = value
			return
		}
		if fields == nil {
			inside(t).strdict = map[string]lua.LValue{}
		}
	case *lua.LNilType:
		vm.Raise("table index is nil")
	case lua.LNumber:
		if math.IsNaN(float64(k)) {
			vm.Raise("table index is NaN")
		}
	}
	t.RawSet(key, value)
}

// SetField is RawSet with a name as the key.
func (vm *VM) SetField(t *lua.LTable, name string, value lua.LValue) {
	vm.RawSet(t, lua.LString(name), value)
}

// Pairs yields a table's entries: the list in order, then the other keys in the
// order added. The loop may change or clear fields, but not add them.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		in := inside(t)
		for i := 0; i < len(in.array); i++ {
			if value := in.array[i]; !IsNil(value) && !yield(lua.LNumber(i+1), value) {
				return
			}
		}
		for _, key := range in.keys {
			if value := RawGet(t, key); !IsNil(value) && !yield(key, value) {
				return
			}
		}
	}
}

// Len is the # of a table.
func Len(t *lua.LTable) int { return t.Len() }

// FieldCount returns how many keys a table has outside its list.
func FieldCount(t *lua.LTable) int { return len(inside(t).strdict) + len(inside(t).dict) }
