-- The keys that interrupt a level.
local Menu = require("menu")

---@class Pause: Object
---@field menu Token?
local Pause = { pausable = false }

function Pause:Update()
  if Input.Pressed("retry") then Scene.Restart() end
  if not Input.Pressed("pause") then return end
  if self.menu then
    self:Resume()
  elseif not Objects.Named("menu") then
    Game.SetPaused(true)
    local items = { { label = "Go on", action = function() self:Resume() end }, Menu.RETRY, Menu.LEAVE }
    self.menu = Objects.Create("menu", { name = "menu", heading = "Paused", items = items })
  end
end

function Pause:Resume()
  Game.SetPaused(false)
  self.menu:Destroy()
  self.menu = nil
end

return Pause
