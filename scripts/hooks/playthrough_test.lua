-- `go test ./scripts -update` records the play-through anew.

Test.Case("play-through: the last ball goes", function(t)
  t:Replay("playthrough.rec")
  t:Equal(Objects.Find("ball"), nil)
  t:True(Game.Time() > 8)
end)
