package lua51

import (
	lua "github.com/yuin/gopher-lua"
)

// instruction is one word of gopher-lua's code.
type instruction uint32

const constantBit = 1 << 8

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & 0x3ffff }

// operand reads a register of the frame, or a constant.
func (r *registry) operand(cf *frame, index int) lua.LValue {
	if index&constantBit != 0 {
		return cf.Fn.Proto.Constants[index&^constantBit]
	}
	return r.array[cf.LocalBase+index]
}

// set writes a register of a Lua frame, which has had its room since the call.
func (r *registry) set(index int, value lua.LValue) {
	r.array[index] = value
	if index >= r.top {
		r.top = index + 1
	}
}

// run takes the place of gopher-lua's main loop: every call from Go comes here.
// It returns when the base frame has, or when the thread yields.
func (t *Thread) run(L *lua.LState, base *frame) {
	t.loops++
	if cf := t.state.currentFrame; cf.Fn.IsG {
		if cf.Idx >= t.roomyDepth {
			t.deepen(cf.Idx)
		}
		callGoFunction(L, false)
	} else {
		for t.runFrame(base) && !t.yielding {
		}
	}
	t.loops--
}

// runFrame runs the current frame up to its next call or return, and reports
// whether the loop goes on.
func (t *Thread) runFrame(base *frame) bool {
	vm, L, reg, cf := t.vm, t.L, t.state.reg, t.state.currentFrame
	if cf.Idx >= t.roomyDepth {
		t.deepen(cf.Idx)
	}
	code, constants := cf.Fn.Proto.Code, cf.Fn.Proto.Constants
	for {
		inst := instruction(code[cf.Pc])
		cf.Pc++
		a := cf.LocalBase + inst.a()
		switch op := inst.op(); op {
		case lua.OP_GETGLOBAL:
			reg.set(a, vm.Get(cf.Fn.Env, constants[inst.bx()]))
		case lua.OP_SETGLOBAL:
			vm.Set(cf.Fn.Env, constants[inst.bx()], reg.array[a])
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			reg.set(a, vm.Get(reg.operand(cf, inst.b()), reg.operand(cf, inst.c())))
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			vm.Set(reg.array[a], reg.operand(cf, inst.b()), reg.operand(cf, inst.c()))
		case lua.OP_SELF:
			receiver := reg.operand(cf, inst.b())
			reg.set(a, vm.Get(receiver, reg.operand(cf, inst.c())))
			reg.set(a+1, methodReceiver(receiver))
		case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_RETURN:
			return stockOps[op](L, uint32(inst), base) == 0
		default:
			stockOps[op](L, uint32(inst), base)
		}
	}
}
