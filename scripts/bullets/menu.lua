-- A panel of choices, for the title, the pause and both endings.
local TOP, LINE = 120, 18

---@class Menu: Object
---@field heading string
---@field note string
---@field choices { label: string, action: fun() }[]
---@field chosen integer
local Menu = { pausable = false, screen_space = true, layer = 20, note = "", chosen = 1 }

function Menu:Update()
  if self:IsDestroying() then return end -- the pause key has closed it in this frame
  local move = (Input.Pressed("down") and 1 or 0) - (Input.Pressed("up") and 1 or 0)
  self.chosen = (self.chosen + move - 1) % #self.choices + 1
  if move ~= 0 then Audio.Play("sounds/tick.wav") end
  if Input.Pressed("confirm") then self.choices[self.chosen].action() end
end

function Menu:Draw()
  local height = 72 + LINE * #self.choices
  Draw.Rectangle(140, TOP, 200, height, "#000000e0")
  Draw.Rectangle(140, TOP, 200, height, { color = "#ff77a8", outline = 1 })
  Draw.Text(self.heading, 240, TOP + 4, { align = "center", size = 24, color = "#ff77a8" })
  Draw.Text(self.note, 240, TOP + 38, { align = "center" })
  for i, choice in ipairs(self.choices) do
    local chosen = i == self.chosen
    Draw.Text(chosen and "> " .. choice.label .. " <" or choice.label, 240, TOP + 44 + LINE * i,
      { align = "center", color = chosen and "#ffec27" or "#83769c" })
  end
end

return Menu
