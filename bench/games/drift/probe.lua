---@class BenchProbe: Object
local Probe = {}

Probe.body = { type = "kinematic", sensor = true, shape = "circle", radius = 2, group = "probe", hits = { "wall" } }

return Probe
