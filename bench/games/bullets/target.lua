---@class BenchTarget: Object
local Target = {}

Target.body = { type = "static", shape = "circle", radius = 10, group = "target", events = { "enter" } }

---@param other Token
function Target:OnCollisionState(other)
  other:Destroy()
  Hits = Hits + 1
end

return Target
