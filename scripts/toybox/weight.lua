-- A wrecking ball, hung from the top of the screen.
local RADIUS, MASS = 18, 6

---@class Weight: Object
---@field hook_x number
local Weight = { color = "#c2c3c7", body = { radius = RADIUS, mass = MASS, bounce = 0.5 } }

function Weight:Start()
  self.hook_x = self.x
  -- A slide is a rope: it can go slack, but not stretch.
  Physics.Joint("slide", self, nil, { anchor_b = { self.hook_x, 0 } })
end

function Weight:Draw()
  Draw.Line(self.hook_x, 0, self.x, self.y, { color = "#c2c3c7", width = 2 })
  Draw.Circle(self.x - 6, self.y - 6, 4, "#fff1e8")
end

return Weight
