-- Lets nvim-dap debug the Moonlet game that the current file belongs to.
local dap = require("dap")

dap.adapters.moonlet = { type = "executable", command = "runner", args = { "dap" } }

dap.configurations.lua = dap.configurations.lua or {}
table.insert(dap.configurations.lua, {
  type = "moonlet",
  request = "launch",
  name = "Play this Moonlet game",
  game = "${file}",
})
