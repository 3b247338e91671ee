-- Run these with: runner test scripts/hooks

Test.Case("a ball goes after its third bounce", function(t)
  t:Load("scene")
  local ball = Objects.Create("ball", { name = "mine", x = 20, y = 200 })
  t:StepUntil(function() return ball.bounces == 2 end, 300)
  t:StepUntil(function() return not ball:IsAlive() end, 60)
end)

Test.Case("a ball falls with the scene's gravity", function(t)
  -- Without t:Load the world is empty, so there is no floor.
  local ball = Objects.Create("ball", { name = "mine" })
  t:Step(30)
  t:Near(ball.vy, 450, 20)
end)
