---@class BenchSensor: Object
local Sensor = {}

Sensor.body = { type = "kinematic", sensor = true, shape = "circle", radius = 2 }

function Sensor:Start()
  self.health = 3
end

return Sensor
