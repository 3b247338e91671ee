---@class BenchSleeper: Object
---@field awake boolean
local Sleeper = {}

function Sleeper:Start()
  self.awake = false
end

function Sleeper:Update()
  if self.awake then self:Destroy() end
end

return Sleeper
