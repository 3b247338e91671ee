---@class BenchTile: Object
local Tile = {}

Tile.body = { type = "static", group = "ground", w = 16, h = 16 }

return Tile
