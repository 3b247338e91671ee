-- A ball that says what happens to it. Edit a message while the game runs.
local MAX_BOUNCES = 3

---@class Ball: Object
---@field bounces integer
local Ball = {
  bounces = 0,
  tags = { "ball" },
  body = { shape = "circle", radius = 8, bounce = 0.6 },
}

---@param what string
function Ball:Say(what)
  print(("frame %3d: %s %s"):format(Game.Frame(), self.name, what))
end

function Ball:Start()
  self:Say("starts")
end

function Ball:Update()
  if self.bounces >= MAX_BOUNCES then self:Destroy() end
end

---@param other Token
---@param state "enter"|"stay"|"exit"
function Ball:OnCollisionState(other, state)
  if state == "enter" then
    self.bounces = self.bounces + 1
    self:Say("hits " .. other.name)
  end
end

function Ball:OnDestroy()
  self:Say("is destroyed")
end

return Ball
