---@class BenchSpeck: Object
local Speck = { spin = 1 }

return Speck
