local STOREYS, STOREY_HEIGHT = 20, 100
local TILES, TILE_SIZE = 100, 16
local WALKERS = 50

---@class WalkersDirector: Object
---@field copies integer how many times over the storeys are built
---@field last_frame integer when to print how many walkers are still on their own storey
local Director = { copies = 1, last_frame = 1200 }

function Director:Start()
  for storey = 1, STOREYS * self.copies do
    local ground = storey * STOREY_HEIGHT
    for column = 1, TILES do
      Objects.Create("tile", { x = (column - 0.5) * TILE_SIZE, y = ground + TILE_SIZE / 2 })
    end
    for place = 1, WALKERS do
      Objects.Create("walker", { x = 80 + place * 28, y = ground - 9, storey = storey, beat = place })
    end
  end
end

function Director:Update()
  if Game.Frame() ~= self.last_frame then return end
  local home = 0
  for _, walker in ipairs(Objects.FindAll("walker")) do
    if walker.storey == math.ceil(walker.y / STOREY_HEIGHT) then home = home + 1 end
  end
  print("result", home)
end

return Director
