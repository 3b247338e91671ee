local MOTES, SPEED = 10000, 100

---@class SwarmDirector: Object
---@field copies integer how many times over the motes are made
---@field last_frame integer when to print the number of bounces
local Director = { copies = 1, last_frame = 1200 }

function Director:Start()
  Bounces = 0
  for angle = 1, MOTES * self.copies do
    Objects.Create("mote", { x = 320, y = 180, dx = SPEED * math.cos(angle), dy = SPEED * math.sin(angle) })
  end
end

function Director:FrameExit()
  if Game.Frame() == self.last_frame then print("result", Bounces) end
end

return Director
