-- The target. It pops when it is hit hard, or touches the carpet.
local TOUGHNESS = 110 -- The greatest impulse that it survives.
local CONFETTI = { count = 30, speed = { 60, 180 }, gravity = { 0, 400 }, color = "#00e436", end_size = 0 }

---@class Imp: Object
local Imp = {
  tags = { "imp" },
  body = { w = 18, h = 18, events = { "enter", "stay" } },
  sprite = {
    image = "art/imp.png",
    frame_size = { 9, 9 },
    scale = 2,
    animations = { blink = { frames = { 1, 1, 1, 1, 1, 1, 1, 2 }, fps = 5 } },
    animation = "blink",
  },
}

---@param other Token
---@param contact Contact
function Imp:OnCollisionState(other, _, contact)
  if self:IsDestroying() then return end
  if contact.impulse > TOUGHNESS or other:HasTag("carpet") then
    Audio.Play("sounds/pop.wav", { pitch = 0.9 + 0.3 * math.random() })
    Particles.Burst(self.x, self.y, CONFETTI)
    Events.Emit("popped")
    self:Destroy()
  end
end

return Imp
