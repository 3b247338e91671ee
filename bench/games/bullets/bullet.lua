---@class BenchBullet: Object
local Bullet = { lifetime = 4 }

Bullet.body = { type = "kinematic", sensor = true, shape = "circle", radius = 2, group = "bullet", hits = { "target" } }

return Bullet
