---@class BenchBall: Object
local Ball = { tags = { "ball" } }

Ball.body = { shape = "circle", radius = 5, friction = 0.6 }

return Ball
