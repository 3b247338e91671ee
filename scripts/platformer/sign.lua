-- A hint, from its `text` property.

---@class Sign: Object
---@field text string
local Sign = {}

function Sign:Draw()
  Draw.Text(self.text, self.x, self.y, { align = "center", valign = "middle", color = "#9aa8d6" })
end

return Sign
