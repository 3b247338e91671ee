---@param config { modules: table<string, boolean> }
function love.conf(config)
  for name in pairs(config.modules) do config.modules[name] = false end
  config.modules.physics = true
  config.modules.timer = true
end
