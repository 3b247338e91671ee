local BALLS, COLUMNS, SPACING = 1000, 32, 12

---@class PileDirector: Object
---@field last_frame integer when to print how many balls are still in the tub
local Director = { last_frame = 1200 }

function Director:Start()
  for index = 0, BALLS - 1 do
    local column, row = index % COLUMNS, math.floor(index / COLUMNS)
    local stagger = 3 * (row % 2)
    Objects.Create("ball", { x = column * SPACING + stagger - 188, y = 460 - row * SPACING })
  end
end

function Director:Update()
  if Game.Frame() ~= self.last_frame then return end
  local held = 0
  for _, ball in ipairs(Objects.FindAll("ball")) do
    if ball.x > -200 and ball.x < 200 and ball.y < 600 then held = held + 1 end
  end
  print("result", held)
end

return Director
