-- `go test ./scripts -update` records the play-through anew.

Test.Case("play-through: the owl is beaten", function(t)
  t:Replay("playthrough.rec")
  t:Equal(Objects.Named("title").outcome, "won")
end)
