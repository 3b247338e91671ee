-- Run these with: runner test scripts/platformer

local function enter_meadow(t)
  t:Load("rooms/meadow")
  local cat = Objects.Named("player") --[[@as Token]]
  t:StepUntil(function() return cat.grounded end, 60)
  return cat
end

local function tap(t, key)
  t:Press(key)
  t:Release(key)
  t:Step(2)
end

Test.Case("the title", function(t)
  t:Load("scene")
  t:Step(1)
  t:Screenshot("title")
end)

Test.Case("a held key jumps higher than a tap", function(t)
  local cat = enter_meadow(t)
  local floor = cat.y
  local function height(frames_held)
    t:Press("jump")
    t:Step(frames_held)
    t:Release("jump")
    t:StepUntil(function() return cat.vy >= 0 end, 60)
    local risen = floor - cat.y
    t:StepUntil(function() return cat.grounded end, 60)
    return risen
  end
  local low, high = height(3), height(20)
  t:True(low > 8)
  t:True(high > 1.5 * low)
end)

Test.Case("the cat waits in the pause, and Resume is not a jump", function(t)
  local cat = enter_meadow(t)
  t:Press("right")
  tap(t, "escape")
  local x = cat.x
  t:Step(10)
  t:Equal(cat.x, x)
  tap(t, "space")
  t:True(cat.x > x)
  t:True(cat.grounded)
end)

Test.Case("running blindly costs all nine lives", function(t)
  enter_meadow(t)
  t:Press("right")
  t:StepUntil(function() return Objects.Named("title") end, 3600)
  t:Equal(Objects.Named("title").outcome, "lost")
end)
