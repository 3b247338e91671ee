-- What enemies fire. It has no hooks, so thousands fly without running any Lua.
return {
  layer = 2,
  tags = { "bullet" },
  sprite = { image = "art/bullets.png", frame_size = { 7, 7 } },
  body = { type = "kinematic", radius = 2, group = "bullet", hits = "ship" },
}
