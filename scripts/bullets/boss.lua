-- The Queen: an enemy with three attacks, each for a third of her health.
local Enemy = require("enemy")
local patterns = require("patterns")

local HP = 900

---Each attack fires one volley, and waits for the next.
---@type fun(boss: Boss, volley: integer)[]
local ATTACKS = {
  function(boss, volley) -- a pinwheel
    patterns.petals(boss, 9, 3, volley * 0.06, 70, "blue")
    if volley % 8 == 0 then patterns.aimed(boss, 5, 110) end
    Wait(0.2)
  end,
  function(boss, volley) -- rings, whose gaps change places
    patterns.petals(boss, 14, 8, volley * math.pi / 14, 55, volley % 2 == 0 and "pink" or "blue")
    boss:Glide(240 + 70 * math.sin(volley / 3), 90, 0.65)
  end,
  function(boss, volley) -- full bloom, with lanes that sway
    patterns.petals(boss, 10, 10, 0.45 * math.sin(volley / 10), 42, "pink")
    if volley % 7 == 0 then patterns.aimed(boss, 3, 90) end
    Wait(0.2)
  end,
}

---@class Boss: Enemy
local Boss = setmetatable({
  hp = HP, points = 20000, spin = 0.5,
  sprite = { image = "art/boss.png", scale = 2 },
  body = { type = "kinematic", radius = 24, group = "enemy", hits = { "shot", "ship" } },
}, { __index = Enemy })

function Boss:plan()
  for i, attack in ipairs(ATTACKS) do
    self:Glide(240, 110, 1.5)
    local volley = 0
    while self.hp > HP * (1 - i / #ATTACKS) do
      volley = volley + 1
      attack(self, volley)
    end
    patterns.clear()
    Audio.Play("sounds/boom.wav")
    Camera.Shake(3, 0.4)
  end
end

function Boss:OnDestroy()
  if self.hp > 0 then return end -- the scene has ended
  patterns.clear()
  Camera.Shake(8, 1)
  Events.Emit("ended", "won")
end

function Boss:Draw()
  Draw.Rectangle(0, 16, 480 * self.hp / HP, 3, { color = "#ff004d", screen = true })
end

return Boss
