local COLUMNS, SPACING = 400, 10

---@class IdleDirector: Object
---@field sleepers integer
---@field last_frame integer when to print how many sleepers there are
local Director = { sleepers = 100000, last_frame = 1200 }

function Director:Start()
  for i = 1, self.sleepers do
    Objects.Create("sleeper", { x = i % COLUMNS * SPACING, y = math.floor(i / COLUMNS) * SPACING })
  end
end

function Director:Update()
  if Game.Frame() == self.last_frame then print("result", Objects.Count() - 1) end
end

return Director
