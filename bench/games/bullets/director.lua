local TARGETS, RING_RADIUS = 20, 300
local VOLLEY, SPEED, GOLDEN_ANGLE = 50, 120, 2.399963
local ARENA_WIDTH = 1200 -- no bullet lives to reach the next arena

---@class BulletsDirector: Object
---@field copies integer how many arenas stand side by side
---@field last_frame integer when to print the number of hits
local Director = { copies = 1, last_frame = 1200 }

function Director:Start()
  Hits = 0
  for arena = 0, self.copies - 1 do
    for place = 1, TARGETS do
      local angle = 2 * math.pi * place / TARGETS
      local x, y = RING_RADIUS * math.cos(angle), RING_RADIUS * math.sin(angle)
      Objects.Create("target", { x = arena * ARENA_WIDTH + x, y = y })
    end
  end
end

function Director:Update()
  local frame = Game.Frame()
  for arena = 0, self.copies - 1 do
    for shot = frame * VOLLEY + 1, (frame + 1) * VOLLEY do
      local aim = shot * GOLDEN_ANGLE
      Objects.Create("bullet", { x = arena * ARENA_WIDTH, vx = SPEED * math.cos(aim), vy = SPEED * math.sin(aim) })
    end
  end
  if frame == self.last_frame then print("result", Hits) end
end

return Director
