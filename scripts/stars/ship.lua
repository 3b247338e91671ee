-- The player. Change SPEED while the game runs.
local SPEED = 150

---@class Ship: Object
---@field score integer
local Ship = {
  score = 0,
  body = { type = "kinematic", radius = 6, group = "ship" },
  sprite = { image = "ship.png", frame_size = { 16, 16 }, animations = { fly = { 1, 2 } }, animation = "fly" },
}

function Ship:Update()
  self.vx = SPEED * Input.Axis("left", "right")
  self.x = math.max(8, math.min(312, self.x))
end

---@param other Token
---@param state string
function Ship:OnCollisionState(other, state)
  if state ~= "enter" then return end
  other:Destroy()
  if other:HasTag("star") then
    self.score = self.score + 1
    Audio.Play("ping.wav")
    Particles.Burst(other.x, other.y, { count = 12, color = "#ffec27" })
  else
    Audio.Play("crash.wav")
    Camera.Shake(4, 0.4)
    Particles.Burst(self.x, self.y, { count = 40, color = "#ff004d" })
    self:Destroy()
  end
end

return Ship
