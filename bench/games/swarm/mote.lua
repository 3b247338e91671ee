-- The peers run this very file, so it calls nothing of Moonlet's.

---@class BenchMote: Object
---@field dx number
---@field dy number
local Mote = {}

---@param dt number
function Mote:Update(dt)
  self.x = self.x + dt * self.dx
  self.y = self.y + dt * self.dy
  if self.x < 0 or self.x > 640 then
    Bounces = Bounces + 1
    self.dx = -self.dx
  end
  if self.y < 0 or self.y > 360 then
    Bounces = Bounces + 1
    self.dy = -self.dy
  end
end

return Mote
