package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/internal/lua51/bytecode"
)

// operand reads a register of the frame, or a constant.
func (r *registry) operand(cf *frame, index int) lua.LValue {
	if index&bytecode.ConstantBit != 0 {
		return cf.Fn.Proto.Constants[index&^bytecode.ConstantBit]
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
	t.vm.Spend(1)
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
		inst := bytecode.Instruction(code[cf.Pc])
		cf.Pc++
		a := cf.LocalBase + inst.A()
		switch op := inst.Op(); op {
		case lua.OP_GETGLOBAL:
			reg.set(a, vm.Get(cf.Fn.Env, constants[inst.Bx()]))
		case lua.OP_SETGLOBAL:
			vm.Set(cf.Fn.Env, constants[inst.Bx()], reg.array[a])
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			reg.set(a, vm.Get(reg.operand(cf, inst.B()), reg.operand(cf, inst.C())))
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			vm.Set(reg.array[a], reg.operand(cf, inst.B()), reg.operand(cf, inst.C()))
		case lua.OP_SELF:
			receiver := reg.operand(cf, inst.B())
			reg.set(a, vm.Get(receiver, reg.operand(cf, inst.C())))
			reg.set(a+1, methodReceiver(receiver))
		case lua.OP_NEWTABLE:
			reg.set(a, vm.newTable(inst.B(), inst.C()))
		case lua.OP_SETLIST:
			t.setList(cf, inst)
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
			left, right := reg.operand(cf, inst.B()), reg.operand(cf, inst.C())
			x, leftOK := left.(lua.LNumber)
			y, rightOK := right.(lua.LNumber)
			if leftOK && rightOK {
				reg.set(a, vm.Number(arithmetic(op, float64(x), float64(y))))
			} else {
				reg.set(a, vm.slowArithmetic(op, left, right))
			}
		case lua.OP_UNM:
			reg.set(a, vm.negate(reg.operand(cf, inst.B())))
		case lua.OP_LEN:
			reg.set(a, vm.length(reg.operand(cf, inst.B())))
		case lua.OP_CONCAT:
			reg.set(a, t.concat(cf.LocalBase+inst.B(), cf.LocalBase+inst.C()))
		case lua.OP_JMP:
			if inst.SBx() < 0 {
				vm.Spend(1)
			}
			cf.Pc += inst.SBx()
		case lua.OP_FORPREP:
			vm.prepareLoop(reg.array[a : a+3])
			cf.Pc += inst.SBx()
		case lua.OP_FORLOOP:
			vm.Spend(1)
			step := reg.array[a+2].(lua.LNumber)
			next, limit := reg.array[a].(lua.LNumber)+step, reg.array[a+1].(lua.LNumber)
			if step > 0 && next <= limit || !(step > 0) && next >= limit {
				reg.array[a] = vm.Number(float64(next))
				setTop(reg, max(reg.top, a+4))
				reg.array[a+3] = reg.array[a]
				cf.Pc += inst.SBx()
			}
		case lua.OP_TFORLOOP:
			vm.prepareCall(reg.array[a])
			stockOps[op](L, uint32(inst), base)
		case lua.OP_SETUPVAL:
			if vm.journal != nil {
				vm.journal.note(Slot{Cell: cf.Fn.Upvalues[inst.B()]})
			}
			cf.Fn.Upvalues[inst.B()].SetValue(reg.array[a])
		case lua.OP_CLOSURE:
			captures := code[cf.Pc:]
			stockOps[op](L, uint32(inst), base)
			vm.madeClosure(reg.array[a].(*lua.LFunction), captures)
		case lua.OP_CALL, lua.OP_TAILCALL:
			vm.Spend(callCost)
			vm.prepareCall(reg.array[a])
			return stockOps[op](L, uint32(inst), base) == 0
		case lua.OP_RETURN:
			return stockOps[op](L, uint32(inst), base) == 0
		default:
			stockOps[op](L, uint32(inst), base)
		}
	}
}

// prepareCall brings a function up to date with its file, and refuses what cannot be called.
func (vm *VM) prepareCall(callee lua.LValue) {
	if fn, ok := callee.(*lua.LFunction); !ok {
		vm.checkCallable(callee)
	} else if !fn.IsG && fn.Proto.IsVarArg&supersededFlag != 0 {
		upgrade(fn)
	}
}

func (vm *VM) checkCallable(callee lua.LValue) {
	handler, ok := vm.Metafield(callee, "__call").(*lua.LFunction)
	if !ok || HandlerOf(callee) != nil {
		vm.raiseTypeError("call", callee)
	}
	vm.prepareCall(handler)
}

func (vm *VM) newTable(items, fields int) *lua.LTable {
	t := NewTable(min(items, lua.FieldsPerFlush), fields)
	if vm.journal != nil {
		vm.journal.Tables[t] = true
	}
	return t
}

// setList stores a constructor's items. Holes among them stay in the list, as in the reference.
func (t *Thread) setList(cf *frame, inst bytecode.Instruction) {
	reg, a := t.state.reg, cf.LocalBase+inst.A()
	batch, count := inst.C(), inst.B()
	if batch == 0 {
		batch = int(cf.Fn.Proto.Code[cf.Pc])
		cf.Pc++
	}
	if count == 0 {
		count = reg.top - a - 1
	}
	in, first := inside(reg.array[a].(*lua.LTable)), (batch-1)*lua.FieldsPerFlush
	for i, value := range reg.array[a+1 : a+1+count] {
		for len(in.array) <= first+i {
			if in.dict != nil {
				delete(in.dict, lua.LNumber(len(in.array)+1))
				in.forgetPlace(lua.LNumber(len(in.array) + 1))
			}
			in.array = append(in.array, lua.LNil)
		}
		in.array[first+i] = value
	}
	in.absorbItems()
	in.trim()
}
