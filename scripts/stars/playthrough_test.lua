-- `go test ./scripts -update` records the play-through anew.

Test.Case("play-through: ten stars are caught", function(t)
  t:Replay("playthrough.rec")
  t:Equal(Objects.Named("ship").score, 10)
end)
