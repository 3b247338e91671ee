-- The wallpaper, the carpet, and a wall just out of sight on each side.
local WIDTH, FLOOR = 640, 330

---@class Room: Object
local Room = { layer = -10, FLOOR = FLOOR }

function Room:Start()
  local carpet = { type = "static", w = 2 * WIDTH, h = 60, friction = 1 }
  Objects.Create(nil, { x = WIDTH / 2, y = FLOOR + 30, body = carpet, color = "#7e2553", tags = { "carpet" } })
  for _, x in ipairs({ -40, WIDTH + 40 }) do
    Objects.Create(nil, { x = x, body = { type = "static", w = 80, h = 2000 }, color = false })
  end
end

function Room:Draw()
  for x = 16, WIDTH, 64 do
    Draw.Rectangle(x, 0, 32, FLOOR, "#22325f")
  end
  Draw.Rectangle(0, FLOOR - 14, WIDTH, 14, "#2c3e73")
end

return Room
