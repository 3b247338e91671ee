-- Drops some balls, and ends the game when the last has gone.
local BALLS = 4
local INTERVAL = 2

---@class Dropper: Object
local Dropper = {}

function Dropper:Start()
  self:StartTask(function()
    for i = 1, BALLS do
      Objects.Create("ball", { name = "ball " .. i, x = self.x + math.random(-200, 200), y = self.y })
      Wait(INTERVAL)
    end
    WaitUntil(function() return Objects.Find("ball") == nil end)
    Game.Quit()
  end)
end

return Dropper
