package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonlet-run/moonlet/objmgr"
)

func objectsModule() module {
	return module{name: "Objects", doc: "Makes, finds and ends objects. An object is pending until the end of the frame that made it, and registered after that.",
		example: `
local Nest = {}

function Nest:Start()
  local egg = Objects.Create(nil, { x = self.x, y = self.y, tags = { "egg" } })
  assert(Objects.Find("egg") == egg)
  self:After(1, function() egg:Destroy() end)
end

return Nest`,
		functions: []function{
			fn("Create(script: string|nil, init?: table|function): Token",
				"Makes an object, sets the fields of `init` or calls it with the object, and runs `Start`. A nil script makes a plain object.", createObject),
			fn("Destroy(token: Token)", "The same as `token:Destroy()`.",
				func(c call) int { instanceOf(c.arg(0)).destroy(); return 0 }),
			fn("DestroyAll()", "Ends every object at the end of the frame.",
				func(c call) int { c.needStarted("Objects.DestroyAll"); c.must(c.world.Objects.DestroyAll()); return 0 }),
			fn("Find(tag: string): Token?", "The oldest object with the tag, pending or not.",
				func(c call) int {
					for o := range c.world.Objects.Tagged(c.text(0)) {
						return c.give(c.tokenOf(o))
					}
					return c.give(lua.LNil)
				}),
			fn("FindAll(tag: string): Token[]", "All objects with the tag, pending or not, oldest first.",
				func(c call) int { return c.giveTokens(slices.Collect(c.world.Objects.Tagged(c.text(0)))) }),
			fn("Named(name: string): Token?", "The oldest object of that name, pending or not.",
				func(c call) int { return c.give(c.tokenOf(c.world.Objects.Named(c.text(0)))) }),
			fn("FindTokensByTag(tag: string): Token?", "The oldest registered object with the tag.",
				func(c call) int {
					var first *objmgr.BaseObject
					if token, found := c.world.Objects.FindTokensByTag(c.text(0)); found {
						first, _ = c.world.Objects.Lookup(token)
					}
					return c.give(c.tokenOf(first))
				}),
			fn("FindAllByTag(tag: string): Token[]", "All registered objects with the tag, oldest first.",
				func(c call) int {
					return c.giveTokens(slices.DeleteFunc(slices.Collect(c.world.Objects.Tagged(c.text(0))), (*objmgr.BaseObject).Pending))
				}),
			fn("Count(tag?: string): integer", "How many objects live, pending ones included: all of them, or those with the tag.", countObjects),
			fn("IsValid(token?: Token): boolean", "Whether the object is registered and alive. False for nil.", isRegistered),
			fn("TryGetRegistration(token?: Token): boolean", "The same as `IsValid`: one token serves for an object's whole life.", isRegistered),
			fn("Get(token: Token): Object", "The object's own table.",
				func(c call) int { return c.give(&c.living(c.arg(0)).table) }),
		}}
}

func isRegistered(c call) int { return c.giveFlag(c.has(0) && instanceOf(c.arg(0)).registered()) }

// needStarted refuses what a reload could not undo, or would do again.
func (h *Host) needStarted(name string) {
	if h.loader.InTopLevel() {
		h.vm.Raise("%s cannot be used in a file's top level, which runs again on each reload: use it in Start", name)
	}
}

func createObject(c call) int {
	c.needStarted("Objects.Create")
	s := c.bare
	if c.has(0) {
		s = c.script(c.text(0))
	}
	in := c.create(s, c.arg(1))
	if c.has(1) {
		c.vm.Recycle(1)
	}
	return c.give(&in.token)
}

func countObjects(c call) int {
	count := c.world.Objects.Count()
	if c.has(0) {
		count = 0
		for range c.world.Objects.Tagged(c.text(0)) {
			count++
		}
		c.vm.Spend(count / 8)
	}
	return c.giveNumbers(float64(count))
}
