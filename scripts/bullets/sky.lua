-- Stars and music, behind every scene.
local STARS = { x = 240, y = -4, radius = 240, offset = { 0, -240 }, rate = 25, life = 10, speed = { 80, 160 },
  angle = math.pi / 2, spread = 0, size = 1, color = "#83769c", layer = -1 }

---@class Sky: Object
local Sky = {}

function Sky:Start()
  Particles.Emitter(nil, STARS)
  Audio.PlayMusic("sounds/music.wav", { volume = 0.4 })
end

return Sky
