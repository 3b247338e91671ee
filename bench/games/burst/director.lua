local OBJECTS, COLUMNS, SPACING = 10000, 100, 10

---@class BurstDirector: Object
---@field copies integer how many times over the objects are made
---@field kind "plain"|"sensor" the behaviour to create
---@field made Token[]
local Director = { copies = 1, kind = "plain" }

function Director:Update()
  local frame = Game.Frame()
  if frame == 1 then
    local made = {}
    for i = 1, OBJECTS * self.copies do
      made[i] = Objects.Create(self.kind, { x = i % COLUMNS * SPACING, y = math.floor(i / COLUMNS) * SPACING })
    end
    self.made = made
  elseif frame == 2 then
    self.peak = Objects.Count()
    for _, object in ipairs(self.made) do object:Destroy() end
  elseif frame == 3 then
    print("result", self.peak - Objects.Count())
  end
end

return Director
