local physics = love.physics
local BALLS, COLUMNS, SPACING, FRICTION = 1000, 32, 12, 0.6

local world = physics.newWorld(0, 900)
local balls = {}

for _, box in ipairs({
  { type = "static", x = 0, y = 650, w = 600, h = 100 },
  { type = "static", x = -250, y = 0, w = 100, h = 1400 },
  { type = "static", x = 250, y = 0, w = 100, h = 1400 },
  { type = "kinematic", x = 0, y = 480, w = 200, h = 12, spin = 1 },
}) do
  local body = physics.newBody(world, box.x, box.y, box.type)
  physics.newFixture(body, physics.newRectangleShape(box.w, box.h)):setFriction(FRICTION)
  if box.spin then body:setAngularVelocity(box.spin) end
end

for index = 0, BALLS - 1 do
  local column, row = index % COLUMNS, math.floor(index / COLUMNS)
  local stagger = 3 * (row % 2)
  local ball = physics.newBody(world, column * SPACING + stagger - 188, 460 - row * SPACING, "dynamic")
  physics.newFixture(ball, physics.newCircleShape(5)):setFriction(FRICTION)
  table.insert(balls, ball)
end

---@type Peer
return {
  step = function(_, dt) world:update(dt) end,
  result = function()
    local held = 0
    for _, ball in ipairs(balls) do
      local x, y = ball:getPosition()
      if x > -200 and x < 200 and y < 600 then held = held + 1 end
    end
    return held
  end,
}
