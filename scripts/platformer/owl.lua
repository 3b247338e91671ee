-- The boss. Its whole plan is one task: Fight.
local HEALTH = 30
local LEFT, MIDDLE, RIGHT = 56, 200, 344
local HIGH, LOW, FLOOR = 60, 124, 174

local Progress = require("progress")

---@class Owl: Object
---@field health integer
---@field fight Handle
local Owl = {
  health = HEALTH,
  layer = 1,
  tags = { "harmful" },
  body = { type = "kinematic", radius = 13, sensor = true, group = "enemy" },
  sprite = { image = "art/owl.png", frame_size = { 48, 36 }, animations = { fly = { 1, 2, 3, 2 } }, animation = "fly" },
}

function Owl:Start()
  self.fight = self:StartTask(self.Fight)
  self:On("respawned", function()
    self.fight:Cancel()
    self:Teleport(RIGHT, HIGH)
    if self.health > 0 then self.fight = self:StartTask(self.Fight) end
  end)
end

function Owl:Fight()
  while true do
    for _, side in ipairs({ RIGHT, LEFT }) do
      self:Fly(side, LOW, 1.2)
      for _ = 1, 3 do self:Throw(self.health > HEALTH / 2 and 1 or 3, 0.45) end
      self:Dive()
      self:Fly(MIDDLE, HIGH, 1)
      self:Throw(12, math.pi / 6)
    end
  end
end

---Throws a fan of feathers at the cat.
---@param count integer
---@param gap number The angle between two feathers.
function Owl:Throw(count, gap)
  local cat = assert(Objects.Find("player"))
  local aim = math.atan2(cat.y - self.y, cat.x - self.x)
  for i = 1, count do
    Objects.Create("feather", { x = self.x, y = self.y, angle = aim + (i - (count + 1) / 2) * gap })
  end
  Audio.Play("sounds/shoot.wav", { pitch = 0.5, volume = 2 })
  Wait(0.8)
end

---Drops on the cat, sends a feather each way along the floor, and lies open to attack.
function Owl:Dive()
  self:Fly(assert(Objects.Find("player")).x, HIGH, 0.9)
  self:Fly(self.x, FLOOR, 0.9, "in_back")
  Audio.Play("sounds/slam.wav")
  Camera.Shake(5, 0.3)
  for _, angle in ipairs({ 0, math.pi }) do
    Objects.Create("feather", { x = self.x, y = FLOOR + 12, angle = angle, speed = 130 })
  end
  Wait(1.5)
end

---@param x number
---@param y number
---@param seconds number
---@param easing "in_back"?
function Owl:Fly(x, y, seconds, easing)
  WaitFor(self:Tween({ x = x, y = y }, seconds, easing or "in_out_sine"))
end

function Owl:Hurt()
  self.health = self.health - 1
  Audio.Play("sounds/hit.wav")
  self.sprite.tint = "#ff77a8"
  self:After(0.06, function() self.sprite.tint = "#ffffff" end)
  if self.health ~= 0 then return end
  self.fight:Cancel()
  self.body.enabled, self.spin, self.vy = false, 9, -70
  for _, feather in ipairs(Objects.FindAll("feather")) do feather:Destroy() end
  Audio.Play("sounds/slam.wav")
  Particles.Emitter(self, { rate = 90, color = "#9aa8d6", end_size = 0 })
  self:After(2.5, Progress.Win)
end

function Owl:Draw()
  Draw.Rectangle(140, 207, 120, 7, { screen = true, color = "#0e1030" })
  Draw.Rectangle(141, 208, 118 * math.max(0, self.health) / HEALTH, 5, { screen = true, color = "#ff004d" })
end

return Owl
