-- `go test ./scripts -update` records the play-through anew.

Test.Case("play-through: the Queen is beaten", function(t)
  t:Replay("playthrough.rec")
  t:Equal(Objects.Named("referee").outcome, "won")
end)
