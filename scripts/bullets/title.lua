-- The title screen: the boss, blooming harmlessly behind a menu.
local patterns = require("patterns")

local HELP = "Arrows: fly   Shift: slow   X: bomb   Esc: pause\n"
  .. "Only your red core can be hit. Graze bullets for points."

---@class Title: Object
local Title = { layer = 5, sprite = { image = "art/boss.png", scale = 2 } }

function Title:Start()
  self:Every(0.4, function() patterns.petals(self, 6, 12, Game.Time() * 0.3, 45, "pink") end)
  Objects.Create("menu", { heading = "NIGHT BLOOM", note = "High score " .. Save.Get("best", 0), choices = {
    { label = "Play", action = function() Scene.Load("play") end },
    { label = "Quit", action = function() Game.Quit() end },
  } })
end

function Title:Draw()
  Draw.Rectangle(0, 316, 480, 44, "#000000d0")
  Draw.Text(HELP, 240, 322, { align = "center" })
end

return Title
