-- Shows the lives, and opens the pause menu.
local Progress = require("progress")

---@class Hud: Object
---@field menu Token?
local Hud = { screen_space = true, pausable = false, layer = 10 }

function Hud:Update()
  if Input.Pressed("pause") then self:TogglePause() end
end

function Hud:TogglePause()
  if self.menu then
    self.menu:Destroy()
    self.menu = nil
  else
    self.menu = Objects.Create("menu", { y = 110, items = {
      { "Resume", function() self:TogglePause() end },
      { "Back to the title", function() Scene.Load("scene") end },
    } })
  end
  Game.SetPaused(self.menu ~= nil)
end

function Hud:Draw()
  for i = 1, Progress.lives do Draw.Image("art/heart.png", 15.5 + 9 * i, 8) end
  if self.menu then
    Draw.Rectangle(0, 0, 400, 224, "#0e1030cc")
    Draw.Text("PAUSED", 200, 64, { align = "center", size = 24 })
  end
end

return Hud
