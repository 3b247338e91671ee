-- Creeps along, and turns at a wall or an edge.
local SPEED = 28

---@class Slime: Object
---@field facing -1|1
local Slime = {
  facing = -1,
  tags = { "harmful" },
  body = { type = "character", w = 12, h = 8, group = "enemy" },
  sprite = {
    image = "art/slime.png", frame_size = { 16, 16 }, origin = { 8, 12 },
    animations = { creep = { frames = { 1, 2 }, fps = 4 } }, animation = "creep",
  },
}

function Slime:Update()
  local ahead = self.x + 8 * self.facing
  local floor = Physics.Raycast(ahead, self.y, ahead, self.y + 6, { hits = "map" })
  if self.on_wall == self.facing or (self.grounded and not floor) then self.facing = -self.facing end
  self.vx = SPEED * self.facing
  self.sprite.flip_x = self.facing < 0
end

function Slime:Hurt()
  Audio.Play("sounds/hit.wav")
  Particles.Burst(self.x, self.y, { color = "#ff77a8", gravity = { 0, 300 }, end_size = 0 })
  self:Destroy()
end

return Slime
