---@class BenchPlain: Object
local Plain = {}

function Plain:Start()
  self.health = 3
end

return Plain
