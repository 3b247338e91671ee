-- What the ship fires.
---@class Shot: Object
local Shot = {
  color = "#00e43690",
  body = { type = "kinematic", w = 2, h = 10, group = "shot", hits = "enemy", events = "enter" },
}

---@param enemy Token
function Shot:OnCollisionState(enemy)
  Particles.Burst(self.x, self.y, { count = 2, size = 2, life = 0.2, color = "#00e436", layer = 4 })
  self:Destroy()
  enemy:Hurt()
end

return Shot
