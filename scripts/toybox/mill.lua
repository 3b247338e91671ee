-- A sail that a motor turns. It bats marbles away.
local LENGTH = 130
local RATE = 1.4
local STRENGTH = 400000

local FLOOR = require("room").FLOOR

---@class Mill: Object
local Mill = { color = "#29adff", body = { w = LENGTH, h = 10, mass = 8, bounce = 0.6 } }

function Mill:Start()
  Physics.Joint("pivot", self)
  Physics.Joint("motor", self, nil, { rate = RATE, max_force = STRENGTH })
end

function Mill:Draw()
  Draw.Line(self.x, self.y, self.x, FLOOR, { color = "#83769c", width = 4 })
  Draw.Circle(self.x, self.y, 7, "#ffec27")
end

return Mill
