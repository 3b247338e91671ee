package luabind

import (
	lua "github.com/yuin/gopher-lua"
)

const maxReadSize = 256 << 20

func assetsModule() module {
	return module{name: "Assets", doc: "The game's own files.",
		example: `
local Reader = {}

function Reader:Start()
  if Assets.Exists("story.txt") then print(Assets.Read("story.txt")) end
end

return Reader`,
		functions: []function{
			fn("Read(path: string): string", "A file of up to 256 MiB, byte for byte.",
				func(c call) int {
					content, err := c.world.Files.Read(c.text(0), maxReadSize)
					c.must(err)
					return c.give(lua.LString(content))
				}),
			fn("Exists(path: string): boolean", "Whether the game has that file.",
				func(c call) int { return c.giveFlag(c.world.Files.Exists(c.text(0))) }),
		}}
}
