---@class BenchWalker: Object
---@field heading integer 1 for right, -1 for left
---@field storey integer where it began
---@field beat integer sets its jumps apart from its neighbours'
local Walker = { tags = { "walker" }, heading = 1 }

Walker.body = { type = "character", hits = { "ground" }, w = 12, h = 16 }

function Walker:Update()
  if self.x > 1500 then
    self.heading = -1
  elseif self.x < 100 then
    self.heading = 1
  end
  self.vx = self.heading * 90
  if (self.beat + Game.Frame()) % 90 == 0 then self.vy = -250 end
end

return Walker
