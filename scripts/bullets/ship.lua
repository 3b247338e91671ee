-- The player. It fires by itself, and only its core can be hit.
local patterns = require("patterns")

local SPEED, FOCUS_SPEED = 150, 60
local RELOAD, SHOT_SPEED = 0.1, 420
local SPREAD, FOCUS_SPREAD = 45, 10 -- the side shots' speed sideways
local SHIELD_TIME = 2.5

---@class Ship: Object
---@field lives integer
---@field bombs integer
---@field shield number
---@field gun Handle
---@field wings Token
local Ship = {
  lives = 4, bombs = 3, shield = 0, layer = 1,
  sprite = { image = "art/ship.png" },
  body = { type = "kinematic", radius = 1.5, group = "ship", hits = { "bullet", "enemy" } },
}

function Ship:Start()
  self.gun = self:Every(RELOAD, self.Fire)
  self.wings = Objects.Create("wings", { x = self.x, y = self.y })
  self.wings:AttachTo(self.token)
end

function Ship:Fire()
  local spread = Input.Down("focus") and FOCUS_SPREAD or SPREAD
  for side = -1, 1 do
    Objects.Create("shot", { x = self.x + 5 * side, y = self.y - 6, vx = spread * side, vy = -SHOT_SPEED,
      lifetime = self.y / SHOT_SPEED })
  end
end

---@param dt number
function Ship:Update(dt)
  local dx, dy = Input.Axis("left", "right"), Input.Axis("up", "down")
  local step = dt * (Input.Down("focus") and FOCUS_SPEED or SPEED) / math.max(1, math.sqrt(dx * dx + dy * dy))
  self.x = math.max(8, math.min(472, self.x + dx * step))
  self.y = math.max(24, math.min(352, self.y + dy * step))
  self.shield = math.max(0, self.shield - dt)
  self.sprite.alpha = self.shield % 0.2 > 0.1 and 0.3 or 1
  if Input.Pressed("bomb") and self.bombs > 0 then
    self.bombs = self.bombs - 1
    self:Blast("#29adff")
  end
end

---@param _ Token
---@param state string
function Ship:OnCollisionState(_, state)
  if state == "exit" or self.shield > 0 then return end
  self.lives = self.lives - 1
  self:Blast("#ff004d")
  if self.lives == 0 then
    self.visible, self.body.enabled, self.Update = false, false, false
    self.gun:Cancel()
    self.wings:Destroy()
    Events.Emit("ended", "lost")
  end
end

---@param color string
function Ship:Blast(color)
  self.shield = SHIELD_TIME
  patterns.clear()
  Audio.Play("sounds/boom.wav", { pitch = 0.6 })
  Camera.Shake(5, 0.5)
  Particles.Burst(self.x, self.y, { count = 200, speed = { 60, 400 }, color = color, end_size = 0 })
end

return Ship
