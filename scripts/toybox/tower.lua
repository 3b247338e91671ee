-- Stacks loose blocks into floors, and puts an imp on top.
local POST_W, POST_H = 8, 34
local BEAM_W, BEAM_H = 56, 8
local BLOCK_MASS = 0.6
local COLORS = { "#ff004d", "#ffa300", "#ffec27", "#29adff", "#ff77a8" }

---@class Tower: Object
---@field floors integer
---@field y number Where it stands: by default, on the carpet.
local Tower = { floors = 2, y = require("room").FLOOR }

local function block(x, bottom, w, h)
  local body = { w = w, h = h, mass = BLOCK_MASS }
  Objects.Create(nil, { x = x, y = bottom - h / 2, body = body, color = COLORS[math.random(#COLORS)] })
end

function Tower:Start()
  local y = self.y
  for _ = 1, self.floors do
    block(self.x - BEAM_W / 2 + POST_W, y, POST_W, POST_H)
    block(self.x + BEAM_W / 2 - POST_W, y, POST_W, POST_H)
    block(self.x, y - POST_H, BEAM_W, BEAM_H)
    y = y - POST_H - BEAM_H
  end
  Objects.Create("imp", { x = self.x, y = y - 9 })
end

return Tower
