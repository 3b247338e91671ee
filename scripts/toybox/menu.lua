-- A panel of choices, for the mouse or the keys.
local LEFT, TOP, WIDTH = 170, 70, 300
local FIRST_ROW, ROW_HEIGHT = TOP + 84, 22
local CENTRE = LEFT + WIDTH / 2

---@class Menu: Object
---@field heading string
---@field note string
---@field items { label: string, action: function }[]
---@field chosen integer
---@field hovered integer?
local Menu = { screen_space = true, pausable = false, layer = 20, note = "", chosen = 1 }

Menu.RETRY = { label = "Try again", action = function() Scene.Restart() end }
Menu.LEAVE = { label = "Back to the title", action = function() Scene.Load("scene") end }

function Menu:Update()
  if self:IsDestroying() then return end -- the pause key has closed it in this frame
  local x, y = Input.MouseScreen()
  local row = math.floor((y - FIRST_ROW) / ROW_HEIGHT) + 1
  local hovered = math.abs(x - CENTRE) < WIDTH / 2 and self.items[row] and row or nil
  -- A mouse at rest leaves the choice to the keys.
  if hovered and (hovered ~= self.hovered or Input.Pressed("pull")) then self.chosen = hovered end
  self.hovered = hovered

  if Input.Pressed("down") then self.chosen = self.chosen % #self.items + 1 end
  if Input.Pressed("up") then self.chosen = (self.chosen - 2) % #self.items + 1 end
  if Input.Pressed("choose") or hovered and Input.Pressed("pull") then
    Audio.Play("sounds/knock.wav", { pitch = 2 })
    self.items[self.chosen].action()
  end
end

function Menu:Draw()
  local height = FIRST_ROW - TOP + #self.items * ROW_HEIGHT + 12
  Draw.Rectangle(LEFT, TOP, WIDTH, height, "#10162ee8")
  Draw.Rectangle(LEFT, TOP, WIDTH, height, { color = "#ffa300", outline = 2 })
  Draw.Text(self.heading, CENTRE, TOP + 6, { align = "center", size = 36, color = "#ffec27" })
  Draw.Text(self.note, CENTRE, TOP + 56, { align = "center", color = "#c2c3c7" })
  for row, item in ipairs(self.items) do
    local y = FIRST_ROW + (row - 1) * ROW_HEIGHT
    if row == self.chosen then Draw.Rectangle(LEFT + 70, y, WIDTH - 140, ROW_HEIGHT, "#7e2553") end
    Draw.Text(item.label, CENTRE, y + ROW_HEIGHT / 2, { align = "center", valign = "middle" })
  end
end

return Menu
