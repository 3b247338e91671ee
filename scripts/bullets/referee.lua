-- Keeps the score, pauses the game, and ends it.
local SPARE_BONUS = 5000 -- for each life and bomb that a winner has left

local AGAIN = { label = "Play again", action = function() Scene.Restart() end }
local TITLE = { label = "Title", action = function() Scene.Load("scene") end }

---@class Referee: Object
---@field ship Token
---@field score integer
---@field best integer
---@field outcome? "won"|"lost"
---@field menu? Token
local Referee = { pausable = false, screen_space = true, layer = 10, score = 0 }

function Referee:Start()
  self.ship, self.best = assert(Objects.Named("ship")), Save.Get("best", 0)
  self:On("scored", function(points) self:Score(points) end)
  self:On("ended", function(outcome) self:End(outcome) end)
end

---@param points integer
function Referee:Score(points)
  if not self.outcome then self.score = self.score + points end
end

---@param outcome "won"|"lost"
function Referee:End(outcome)
  if self.outcome then return end
  if outcome == "won" then self:Score(SPARE_BONUS * (self.ship.lives + self.ship.bombs)) end
  self.outcome = outcome
  self:After(1.5, function()
    Objects.Create("menu", { heading = outcome == "won" and "DAWN BREAKS" or "GAME OVER", choices = { AGAIN, TITLE },
      note = (self.score > self.best and "New high score: " or "Score: ") .. self.score })
  end)
end

function Referee:TogglePause()
  Game.SetPaused(not self.menu)
  if self.menu then
    self.menu:Destroy()
    self.menu = nil
  else
    local resume = { label = "Resume", action = function() self:TogglePause() end }
    self.menu = Objects.Create("menu", { heading = "PAUSED", choices = { resume, AGAIN, TITLE } })
  end
end

function Referee:Update()
  if Input.Pressed("pause") and not self.outcome then self:TogglePause() end
end

-- This runs however the round ends, even if the window is closed.
function Referee:OnDestroy()
  if self.score > self.best then Save.Set("best", self.score) end
end

function Referee:Draw()
  Draw.Rectangle(0, 0, 480, 16, "#000000c0")
  Draw.Text("Score " .. self.score, 4, 0)
  Draw.Text("Lives " .. self.ship.lives .. "   Bombs " .. self.ship.bombs, 240, 0, { align = "center" })
  Draw.Text("Best " .. math.max(self.best, self.score), 476, 0, { align = "right" })
end

return Referee
