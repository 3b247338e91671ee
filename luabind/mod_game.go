package luabind

const maxTimeScale = 100

func gameModule() module {
	return module{name: "Game", doc: "The clock, and the run as a whole.",
		example: `
local Referee = { pausable = false }

function Referee:Update()
  if Game.Time() > 60 then
    print("time is up in frame " .. Game.Frame())
    Game.Quit()
  end
end

return Referee`,
		functions: []function{
			fn("Frame(): integer", "The number of this frame. The first scene loads in frame 0.",
				func(c call) int { return c.giveNumbers(float64(c.world.Clock.Frame())) }),
			fn("Time(): number", "The game's seconds so far. They follow the time scale, and stand still in a pause.",
				func(c call) int { return c.giveNumbers(c.world.Clock.Time()) }),
			fn("Quit(code?: integer)", "Ends the game after this frame, with that exit status, from 0 to 255.",
				func(c call) int {
					if code := c.number(0); code < 0 || code > 255 {
						c.vm.Raise("Game.Quit takes a code from 0 to 255, not %s", describe(c.arg(0)))
					}
					c.world.Quitting, c.world.ExitCode = true, int(c.number(0))
					return 0
				}),
			fn("SetPaused(paused: boolean)", "From the next frame, stops physics and every object but those with `pausable = false`.",
				func(c call) int { c.world.Objects.SetPaused(c.flag(0)); return 0 }),
			fn("IsPaused(): boolean", "What `SetPaused` last set.",
				func(c call) int { return c.giveFlag(c.world.Objects.Paused()) }),
			fn("SetTimeScale(scale: number)", "From the next frame, scales `dt`, timers and physics, by 0 to 100.",
				func(c call) int {
					if scale := c.number(0); scale < 0 || scale > maxTimeScale {
						c.vm.Raise("Game.SetTimeScale takes a scale from 0 to %d, not %s", maxTimeScale, describe(c.arg(0)))
					}
					c.world.Clock.SetPace(c.world.Clock.Rate(), c.number(0))
					return 0
				}),
			fn("TimeScale(): number", "What `SetTimeScale` last set.",
				func(c call) int { return c.giveNumbers(c.world.Clock.Scale()) }),
		}}
}
