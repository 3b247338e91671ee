local PAIRS, SPACING = 5000, 10

---@class DriftDirector: Object
---@field last_frame integer by when to print how many objects have moved
local Director = { last_frame = 1200 }

function Director:Start()
  local made = {}
  for row = 1, PAIRS do
    made[#made + 1] = Objects.Create("speck", { y = row * SPACING, vx = 60 })
    made[#made + 1] = Objects.Create("probe", { y = row * SPACING, vx = -60 })
  end
  self:StartTask(function()
    WaitFrames(self.last_frame - 1)
    local moved = 0
    for _, object in ipairs(made) do
      if object.x ~= 0 then moved = moved + 1 end
    end
    print("result", moved)
  end)
end

return Director
