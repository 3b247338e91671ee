-- The space about the ship, in which a passing bullet earns points.
local POINTS = 20

---@class Wings: Object
local Wings = {
  color = false,
  body = { type = "kinematic", radius = 11, group = "ship", hits = "bullet", events = "enter" },
}

---@param other Token
function Wings:OnCollisionState(other)
  Events.Emit("scored", POINTS)
  Audio.Play("sounds/tick.wav", { volume = 0.3, pitch = 2 })
  Particles.Burst(other.x, other.y, { count = 3, size = 2, life = 0.2 })
end

return Wings
