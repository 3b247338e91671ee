-- No physics engine: one loop over plain tables, which LuaJIT compiles.
local VOLLEY, SPEED, GOLDEN_ANGLE, LIFE = 50, 120, 2.399963, 240

local targets, flying, hits = {}, {}, 0

for place = 1, 20 do
  local angle = 2 * math.pi * place / 20
  targets[place] = { x = 300 * math.cos(angle), y = 300 * math.sin(angle) }
end

---@type Peer
return {
  step = function(frame, dt)
    for i = #flying, 1, -1 do
      local bullet = flying[i]
      bullet.x = bullet.x + dt * bullet.vx
      bullet.y = bullet.y + dt * bullet.vy
      for place = 1, #targets do
        local target = targets[place]
        local across, down = bullet.x - target.x, bullet.y - target.y
        if across * across + down * down < (10 + 2) ^ 2 then
          bullet.expiry = 0
          hits = hits + 1
        end
      end
      if frame >= bullet.expiry then
        local last = #flying
        flying[i] = flying[last]
        flying[last] = nil
      end
    end
    for shot = frame * VOLLEY + 1, (frame + 1) * VOLLEY do
      local aim = shot * GOLDEN_ANGLE
      local vx, vy = SPEED * math.cos(aim), SPEED * math.sin(aim)
      flying[#flying + 1] = { x = 0, y = 0, vx = vx, vy = vy, expiry = frame + LIFE }
    end
  end,
  result = function() return hits end,
}
