-- What the sling shoots.
local MASS = 4
local LOUD_IMPULSE = 600

---@class Marble: Object
local Marble = {
  lifetime = 6,
  tags = { "marble" },
  body = { radius = 7, mass = MASS, bounce = 0.3, bullet = true, events = "enter" },
  sprite = { image = "art/marble.png" },
}

function Marble:Start()
  Particles.Emitter(self, { rate = 40, speed = 0, life = 0.5, size = 3, end_size = 0, color = "#29adff" })
end

---@param contact Contact
function Marble:OnCollisionState(_, _, contact)
  local force = math.min(1, contact.impulse / LOUD_IMPULSE)
  Audio.Play("sounds/knock.wav", { volume = force, pitch = 0.8 + 0.4 * math.random() })
  Camera.Shake(3 * force, 0.15)
end

return Marble
