-- Anything that can be shot down. Its plan is a task, which says how it flies and fires.
---@class Enemy: Object
---@field hp integer
---@field points integer
---@field plan fun(self: Enemy)
local Enemy = {
  hp = 3, points = 300, layer = 3,
  tags = { "enemy" },
  sprite = { image = "art/moth.png" },
  body = { type = "kinematic", radius = 9, group = "enemy", hits = { "shot", "ship" } },
}

function Enemy:Start()
  self:StartTask(self.plan)
end

---Flies there, and waits until it has arrived.
---@param x number
---@param y number
---@param seconds number
function Enemy:Glide(x, y, seconds)
  WaitFor(self:Tween({ x = x, y = y }, seconds, "in_out_sine"))
end

function Enemy:Hurt()
  self.hp = self.hp - 1
  if self.hp ~= 0 then return end
  Events.Emit("scored", self.points)
  Audio.Play("sounds/boom.wav", { volume = 0.5, pitch = 1.5 })
  Particles.Burst(self.x, self.y, { count = 4 * self.body.radius, color = "#ffa300", end_size = 0 })
  self:Destroy()
end

return Enemy
