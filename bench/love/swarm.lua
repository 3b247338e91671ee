local MOTES, SPEED = 10000, 100

local class = { __index = dofile("bench/games/swarm/mote.lua") }
local motes = {}

Bounces = 0
for angle = 1, MOTES do
  motes[angle] = setmetatable({ x = 320, y = 180, dx = SPEED * math.cos(angle), dy = SPEED * math.sin(angle) }, class)
end

---@type Peer
return {
  step = function(_, dt)
    for i = 1, MOTES do motes[i]:Update(dt) end
  end,
  result = function() return Bounces end,
}
