-- The owl's shot. It flies the way that it points.

---@class Feather: Object
---@field speed number
local Feather = {
  speed = 100,
  lifetime = 5,
  tags = { "harmful", "feather" },
  body = { type = "kinematic", radius = 2, sensor = true, hits = "player" },
  sprite = { image = "art/feather.png" },
}

function Feather:Start()
  self.vx, self.vy = self.speed * math.cos(self.angle), self.speed * math.sin(self.angle)
  self:On("respawned", function() self:Destroy() end)
end

return Feather
