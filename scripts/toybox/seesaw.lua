-- A plank on a pivot, with an imp at each end to balance it.
local LENGTH = 170
local HINGE_FRICTION = 6000 -- Keeps it level until it is hit.

local FLOOR = require("room").FLOOR

---@class Seesaw: Object
local Seesaw = { color = "#ffa300", body = { w = LENGTH, h = 8, mass = 2 } }

function Seesaw:Start()
  Physics.Joint("pivot", self)
  Physics.Joint("motor", self, nil, { rate = 0, max_force = HINGE_FRICTION })
  for side = -1, 1, 2 do
    Objects.Create("imp", { x = self.x + side * (LENGTH / 2 - 12), y = self.y - 13 })
  end
end

function Seesaw:Draw()
  Draw.Polygon({ self.x, self.y, self.x + 16, FLOOR, self.x - 16, FLOOR }, "#83769c")
  Draw.Circle(self.x, self.y, 3, "#fff1e8")
end

return Seesaw
