-- Drops stars and rocks, and shows the score.
local INTERVAL = 0.25
local ROCK_CHANCE = 0.4

local STAR = { image = "star.png", frame_size = { 9, 9 }, animations = { shine = { 1, 1, 2 } }, animation = "shine" }
local ROCK = { { -7, -3 }, { -2, -7 }, { 6, -5 }, { 7, 3 }, { 1, 7 }, { -5, 5 } }

---@class Sky: Object
---@field ship Token
---@field score integer
local Sky = { screen_space = true, layer = 1, score = 0 }

function Sky:Start()
  self.ship = assert(Objects.Named("ship"))
  self:Every(INTERVAL, self.Drop)
end

function Sky:Drop()
  local thing = { x = math.random(8, 312), y = -8, vy = math.random(40, 70) + 2 * self.score, lifetime = 6 }
  if math.random() < ROCK_CHANCE then
    thing.body, thing.color, thing.spin = { type = "kinematic", points = ROCK, hits = "ship" }, "#ab5236", 2
  else
    thing.body, thing.sprite, thing.tags = { type = "kinematic", radius = 5, hits = "ship" }, STAR, { "star" }
  end
  Objects.Create(nil, thing)
end

function Sky:Update()
  if self.ship:IsAlive() then
    self.score = self.ship.score
  elseif Input.Pressed("again") then
    Scene.Restart()
  end
end

function Sky:Draw()
  Draw.Text("Stars: " .. self.score, 4, 0)
  if not self.ship:IsAlive() then
    Draw.Text("Ouch! Press space to fly again", 160, 90, { align = "center", valign = "middle" })
  end
end

return Sky
