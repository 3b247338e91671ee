package scripts_test

import (
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/runtime"
)

func TestHooksEndsByItself(t *testing.T) {
	t.Parallel()
	game := load(t, "hooks", runtime.Options{})
	game.playUntil(idle, func() bool { _, quit := game.Quit(); return quit })
	game.keepAsPlaythrough()
}

// starsBot flies to the lowest star, but first away from any rock that is about to hit.
func starsBot(game *runtime.Game) runtime.Input {
	shipX, shipY := game.Objects().Named("ship").Position()
	goal, lowest := shipX, math.Inf(-1)
	for thing := range game.Objects().All() {
		at := thing.Motion()
		switch {
		case at.VY == 0 || at.Y > shipY+14:
		case !thing.HasTag("star"):
			if at.Y > shipY-40 && math.Abs(at.X-shipX) < 22 {
				goal, lowest = shipX+math.Copysign(50, shipX-at.X), math.Inf(1)
			}
		case at.Y > lowest && at.Y < shipY:
			goal, lowest = at.X, at.Y
		}
	}
	var left, right float64
	if goal < shipX-3 {
		left = 1
	} else if goal > shipX+3 {
		right = 1
	}
	return runtime.Input{Changes: []runtime.Change{{Control: "left", Value: left}, {Control: "right", Value: right}}}
}

func TestStarsAreCaught(t *testing.T) {
	t.Parallel()
	game := load(t, "stars", runtime.Options{})
	game.playUntil(func(game *runtime.Game) runtime.Input {
		if game.Objects().Named("ship") == nil {
			return tap("space")
		}
		return starsBot(game)
	}, func() bool { return field(game.Game, "ship", "score") == 10.0 })
	game.keepAsPlaythrough()
}
