-- What outlasts a room: the lives that are left, and the checkpoint, which is saved.
local LIVES = 9
local FIRST_ROOM = "rooms/meadow"

---@class Checkpoint
---@field room string
---@field lamp string? The name of the lamp that is lit. With none, the room starts at its entrance.

local Progress = { lives = LIVES }

---@return Checkpoint?
function Progress.Checkpoint()
  return Save.Get("checkpoint")
end

---@return string? name The lamp that is lit in this room.
function Progress.Lamp()
  local checkpoint = Progress.Checkpoint()
  return checkpoint and checkpoint.room == Scene.Name() and checkpoint.lamp or nil
end

---@param lamp string
function Progress.Light(lamp)
  Save.Set("checkpoint", { room = Scene.Name(), lamp = lamp })
end

---@param room string
function Progress.Enter(room)
  Save.Set("checkpoint", { room = room })
  Scene.Load(room)
end

function Progress.NewGame()
  Progress.lives = LIVES
  Progress.Enter(FIRST_ROOM)
end

function Progress.Continue()
  local checkpoint = Progress.Checkpoint()
  Progress.lives = LIVES
  Scene.Load(checkpoint and checkpoint.room or FIRST_ROOM)
end

function Progress.Win()
  Save.Set("checkpoint", nil)
  Scene.Load("scene", "won")
end

function Progress.LoseLife()
  Progress.lives = Progress.lives - 1
  if Progress.lives == 0 then Scene.Load("scene", "lost") end
end

return Progress
