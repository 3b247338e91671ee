-- Ways to fire bullets. Angles are in radians: 0 is right, and math.pi / 2 is down.
local TURN = 2 * math.pi
local MARGIN = 6 -- how far past the edge a bullet flies

---@alias BulletColor "pink"|"blue"|"gold"
local SPRITES = { pink = { frame = 1 }, blue = { frame = 2 }, gold = { frame = 3 } }

local patterns = {}

---@param place number
---@param speed number
---@param size number
---@return number seconds
local function timeToLeave(place, speed, size)
  return math.abs(((speed > 0 and size - place or place) + MARGIN) / speed)
end

---Fires bullets evenly over an arc, whose middle is at the angle.
---@param from Object
---@param count integer
---@param angle number
---@param arc number
---@param speed number
---@param color BulletColor
function patterns.fan(from, count, angle, arc, speed, color)
  local x, y, width, height = from.x, from.y, Camera.Size()
  for i = 1, count do
    local heading = angle + arc * ((i - 0.5) / count - 0.5)
    local vx, vy = speed * math.cos(heading), speed * math.sin(heading)
    Objects.Create("bullet", { x = x, y = y, vx = vx, vy = vy, sprite = SPRITES[color],
      lifetime = math.min(timeToLeave(x, vx, width), timeToLeave(y, vy, height)) })
  end
end

---Fires a ring of dense fans, with lanes between them.
---@param from Object
---@param petals integer
---@param count integer bullets in each petal
---@param angle number
---@param speed number
---@param color BulletColor
function patterns.petals(from, petals, count, angle, speed, color)
  for i = 1, petals do
    patterns.fan(from, count, angle + TURN * i / petals, 0.45 * TURN / petals, speed, color)
  end
end

---Fires a fan at the ship.
---@param from Object
---@param count integer
---@param speed number
function patterns.aimed(from, count, speed)
  local ship = assert(Objects.Named("ship"))
  patterns.fan(from, count, math.atan2(ship.y - from.y, ship.x - from.x), 0.2 * count, speed, "gold")
  Audio.Play("sounds/tick.wav", { volume = 0.4, pitch = 0.5 })
end

---Turns every bullet into a spark.
function patterns.clear()
  for _, bullet in ipairs(Objects.FindAll("bullet")) do
    Particles.Burst(bullet.x, bullet.y, { count = 1, size = 3, end_size = 0 })
    bullet:Destroy()
  end
end

return patterns
