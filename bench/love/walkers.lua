local physics = love.physics
local STOREY_HEIGHT, TILE_SIZE = 100, 16

local world = physics.newWorld(0, 900)
local walkers = {}

for storey = 1, 20 do
  local ground = storey * STOREY_HEIGHT
  for column = 1, 100 do
    local tile = physics.newBody(world, (column - 0.5) * TILE_SIZE, ground + TILE_SIZE / 2, "static")
    physics.newFixture(tile, physics.newRectangleShape(TILE_SIZE, TILE_SIZE))
  end
  for place = 1, 50 do
    local body = physics.newBody(world, 80 + place * 28, ground - 9, "dynamic")
    body:setFixedRotation(true)
    local fixture = physics.newFixture(body, physics.newRectangleShape(12, 16))
    fixture:setGroupIndex(-1) -- walkers pass through one another
    table.insert(walkers, { body = body, heading = 1, storey = storey, beat = place })
  end
end

---@type Peer
return {
  step = function(frame, dt)
    world:update(dt)
    for _, walker in ipairs(walkers) do
      local body = walker.body
      local x = body:getX()
      if x > 1500 then
        walker.heading = -1
      elseif x < 100 then
        walker.heading = 1
      end
      local _, vy = body:getLinearVelocity()
      if (walker.beat + frame) % 90 == 0 then vy = -250 end
      body:setLinearVelocity(walker.heading * 90, vy)
    end
  end,
  result = function()
    local home = 0
    for _, walker in ipairs(walkers) do
      if walker.storey == math.ceil(walker.body:getY() / STOREY_HEIGHT) then home = home + 1 end
    end
    return home
  end,
}
