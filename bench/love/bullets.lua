-- Every bullet is a Box2D sensor.
local physics = love.physics
local VOLLEY, SPEED, GOLDEN_ANGLE, LIFE = 50, 120, 2.399963, 240

local world = physics.newWorld(0, 0)
local bulletShape = physics.newCircleShape(2)
local flying, hits = {}, 0

for place = 1, 20 do
  local angle = 2 * math.pi * place / 20
  local target = physics.newBody(world, 300 * math.cos(angle), 300 * math.sin(angle), "static")
  physics.newFixture(target, physics.newCircleShape(10))
end

world:setCallbacks(function(first, second)
  local bullet = first:getUserData() or second:getUserData()
  bullet.expiry = 0
  hits = hits + 1
end)

---@param aim number
---@param expiry integer
local function fire(aim, expiry)
  local body = physics.newBody(world, 0, 0, "dynamic")
  local bullet = { body = body, expiry = expiry }
  local sensor = physics.newFixture(body, bulletShape)
  sensor:setSensor(true)
  sensor:setGroupIndex(-1) -- bullets ignore one another
  sensor:setUserData(bullet)
  body:setLinearVelocity(SPEED * math.cos(aim), SPEED * math.sin(aim))
  flying[#flying + 1] = bullet
end

---@type Peer
return {
  step = function(frame, dt)
    world:update(dt)
    local last = #flying
    for i = last, 1, -1 do
      local bullet = flying[i]
      if frame >= bullet.expiry then
        bullet.body:destroy()
        flying[i] = flying[last]
        flying[last], last = nil, last - 1
      end
    end
    for shot = frame * VOLLEY + 1, (frame + 1) * VOLLEY do fire(shot * GOLDEN_ANGLE, frame + LIFE) end
  end,
  result = function() return hits end,
}
