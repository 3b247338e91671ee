-- The first screen.

---@class Title: Object
local Title = {}

function Title:Start()
  local best = Save.Get("best", 0)
  Objects.Create("menu", {
    name = "menu",
    heading = "TOYBOX",
    note = best > 0 and "Best score: " .. best or "Imps have got into the toys. Knock them out!",
    items = {
      { label = "Play", action = function() Scene.Load("levels/stacks", { score = 0 }) end },
      { label = "Quit", action = function() Game.Quit() end },
    },
  })
end

return Title
