-- `go test ./scripts -update` records the play-through anew.

Test.Case("play-through: every level is cleared", function(t)
  t:Replay("playthrough.rec")
  t:Equal(Objects.Named("menu").heading, "You win!")
end)
