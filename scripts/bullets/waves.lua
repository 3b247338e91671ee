-- The whole night, from the first moth to the boss, as one task.
local patterns = require("patterns")

local MOTH_GAP, MOTH_SPEED = 0.5, 90
local BUD_HP, BUD_VOLLEYS = 70, 18

---Sends a line of moths across the screen.
---@param direction 1|-1
---@param y number
---@param bullets integer in each of their fans
local function moths(direction, y, bullets)
  for _ = 1, 8 do
    Objects.Create("enemy", { x = 240 - 250 * direction, y = y, vx = MOTH_SPEED * direction, vy = 10,
      lifetime = 500 / MOTH_SPEED, plan = function(moth)
        for _ = 1, 3 do
          Wait(1.3)
          patterns.aimed(moth, bullets, 95)
        end
      end })
    Wait(MOTH_GAP)
  end
end

---Sends a bud, which opens for a while and then leaves.
---@param x number
---@param twist number how far its petals turn between volleys
local function bud(x, twist)
  Objects.Create("enemy", { x = x, y = -16, hp = BUD_HP, points = 2000, spin = 8 * twist, body = { radius = 13 },
    sprite = { image = "art/bud.png", scale = 2 }, plan = function(self)
      self:Glide(x, 80, 1.2)
      for volley = 1, BUD_VOLLEYS do
        patterns.petals(self, 7, 5, volley * twist, 60, twist > 0 and "pink" or "blue")
        Wait(0.45)
      end
      self:Glide(x, -16, 1)
      self:Destroy()
    end })
end

---@class Waves: Object
---@field banner string
---@field glow number
local Waves = { screen_space = true, layer = 10, banner = "", glow = 0 }

---Waits for an empty sky, and then names the next wave.
---@param banner string
function Waves:Announce(banner)
  WaitUntil(function() return not Objects.Find("enemy") end)
  self.banner, self.glow = banner, 1
  self:Tween({ glow = 0 }, 2.5, "in_cubic")
  Wait(1.5)
end

function Waves:Start()
  self:StartTask(function()
    self:Announce("Dusk")
    moths(1, 40, 1)
    moths(-1, 60, 3)
    self:Announce("First buds")
    bud(240, 0.12)
    Wait(4)
    bud(120, 0.1)
    bud(360, -0.1)
    self:Announce("The swarm")
    bud(240, -0.15)
    moths(1, 30, 5)
    moths(-1, 50, 5)
    self:Announce("The garden")
    for i = 1, 4 do
      bud(96 * i, 0.08 * (-1) ^ i)
      Wait(1.5)
    end
    self:Announce("The Queen of the Night")
    Objects.Create("boss", { x = 240, y = -40 })
  end)
end

function Waves:Draw()
  Draw.Text(self.banner, 240, 150, { align = "center", size = 24, alpha = self.glow })
end

return Waves
