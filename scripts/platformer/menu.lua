-- A list to choose from. Each item is a label and a function.
local LINE = 18

---@class Menu: Object
---@field items [string, function][]
---@field chosen integer
local Menu = { screen_space = true, pausable = false, layer = 20, x = 200, chosen = 1 }

function Menu:Update()
  if self:IsDestroying() then return end -- the pause key has closed it in this frame
  if Input.Pressed("down") then self.chosen = self.chosen % #self.items + 1 end
  if Input.Pressed("up") then self.chosen = (self.chosen - 2) % #self.items + 1 end
  if Input.Pressed("choose") then self.items[self.chosen][2]() end
end

function Menu:Draw()
  for i, item in ipairs(self.items) do
    local label, color = item[1], "#9aa8d6"
    if i == self.chosen then label, color = "> " .. label .. " <", "#ffec27" end
    Draw.Text(label, self.x, self.y + (i - 1) * LINE, { align = "center", color = color })
  end
end

return Menu
