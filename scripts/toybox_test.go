package scripts_test

import (
	"math"
	"testing"

	"github.com/moonlet-run/moonlet/runtime"
)

// What the bot knows of the sling, as a player learns it.
const (
	toyboxPower    = 9.0
	toyboxMaxPull  = 75.0
	toyboxGravity  = 600.0
	toyboxInterval = 150 // Frames between shots.
)

func toyboxTap(control string) runtime.Input {
	return runtime.Input{Changes: []runtime.Change{{Control: control, Value: 1}, {Control: control}}}
}

func toyboxMouse(x, y, button float64) runtime.Input {
	return runtime.Input{Changes: []runtime.Change{
		{Control: "mouse:x", Value: x}, {Control: "mouse:y", Value: y}, {Control: "mouse:left", Value: button},
	}}
}

// toyboxField reads a field of a named object, or gives nil if there is none.
func toyboxField(game *runtime.Game, name, field string) any {
	object := game.Objects().Named(name)
	if object == nil {
		return nil
	}
	value, _ := game.Field(object, field)
	return value
}

// toyboxAtImp gives the pull that lands a marble on the nearest imp. Each shot
// takes another arc than the last, so that no obstacle stops them all.
func toyboxAtImp(game *runtime.Game, shot int) (x, y float64) {
	impX, impY := math.Inf(1), 0.0
	for imp := range game.Objects().Tagged("imp") {
		if x, y := imp.Position(); x < impX {
			impX, impY = x, y
		}
	}
	slingX, slingY := game.Objects().Named("sling").Position()
	for flight := 0.6 + 0.15*float64(shot*3%7); flight < 2; flight += 0.05 {
		x = (slingX - impX) / flight / toyboxPower
		y = ((slingY-impY)/flight + toyboxGravity*flight/2) / toyboxPower
		if math.Hypot(x, y) <= toyboxMaxPull {
			break
		}
	}
	return x, y
}

// toyboxBot takes the first choice of each menu, and shoots where aim says.
func toyboxBot(aim func(game *runtime.Game, shot int) (x, y float64)) func(*runtime.Game) runtime.Input {
	const gripX, gripY, dragFrames, readFrames = 100, 272, 30, 45
	var clock, reading, shots int
	return func(game *runtime.Game) runtime.Input {
		if game.Objects().Named("menu") != nil {
			clock = 0
			if reading++; reading%readFrames == 0 {
				return toyboxTap("enter")
			}
			return runtime.Input{}
		}
		step := clock % toyboxInterval
		clock++
		if _, found := game.Objects().FindTokensByTag("imp"); !found || step > dragFrames {
			return toyboxMouse(gripX, gripY, 0)
		}
		x, y := aim(game, shots)
		if step == dragFrames {
			shots++
			return toyboxMouse(gripX+x, gripY+y, 0)
		}
		part := min(1, 2*float64(step)/dragFrames)
		return toyboxMouse(gripX+x*part, gripY+y*part, 1)
	}
}

func toyboxLoad(t *testing.T, scene string) *runtime.Game {
	t.Helper()
	game, err := runtime.Load(runtime.Dir("toybox"), runtime.Options{Scene: scene})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Close() })
	return game
}

func toyboxStep(t *testing.T, game *runtime.Game, inputs ...runtime.Input) {
	t.Helper()
	for _, input := range inputs {
		if err := game.Step(input); err != nil {
			t.Fatal(err)
		}
	}
}

func toyboxPlayUntil(t *testing.T, game *runtime.Game, bot func(*runtime.Game) runtime.Input, heading string) {
	t.Helper()
	for toyboxField(game, "menu", "heading") != heading {
		if game.Frame() > 30000 {
			t.Fatalf("never saw %q; the menu says %v", heading, toyboxField(game, "menu", "heading"))
		}
		toyboxStep(t, game, bot(game))
	}
	t.Logf("%q in frame %d. %v", heading, game.Frame(), toyboxField(game, "menu", "note"))
}

func TestToyboxIsWon(t *testing.T) {
	game, bot := toyboxLoad(t, "scene"), toyboxBot(toyboxAtImp)
	toyboxPlayUntil(t, game, bot, "You win!")
	score := toyboxField(game, "menu", "note").(string)
	toyboxPlayUntil(t, game, bot, "TOYBOX")
	if got, want := toyboxField(game, "menu", "note"), "Best s"+score[1:]; got != want {
		t.Errorf("the title says %q, want %q", got, want)
	}
}

func TestToyboxIsLost(t *testing.T) {
	game := toyboxLoad(t, "scene")
	backward := func(*runtime.Game, int) (x, y float64) { return 12, 0 }
	toyboxPlayUntil(t, game, toyboxBot(backward), "Out of marbles")
	toyboxStep(t, game, toyboxTap("enter"))
	if got := toyboxField(game, "sling", "marbles"); got != 5.0 {
		t.Errorf("a new try has %v marbles, want 5", got)
	}
}

func TestToyboxLevelsStandUntilShot(t *testing.T) {
	for _, level := range []string{"stacks", "seesaw", "wrecker", "mill"} {
		game := toyboxLoad(t, "levels/"+level)
		toyboxStep(t, game, make([]runtime.Input, 600)...)
		if got := len(game.Objects().FindAllByTag("imp")); got != 3 {
			t.Errorf("%s has %d imps after ten seconds, want 3", level, got)
		}
	}
}

func TestToyboxPauseHoldsAMarble(t *testing.T) {
	game := toyboxLoad(t, "levels/stacks")
	toyboxStep(t, game, toyboxMouse(100, 270, 1), toyboxMouse(60, 310, 0), toyboxTap("escape"))
	flownBy := func(inputs ...runtime.Input) (distance float64) {
		for marble := range game.Objects().Tagged("marble") {
			before, _ := marble.Position()
			toyboxStep(t, game, inputs...)
			after, _ := marble.Position()
			distance = after - before
		}
		return distance
	}
	if got := flownBy(runtime.Input{}, runtime.Input{}); got != 0 {
		t.Errorf("the marble flew %v px in a pause", got)
	}
	if got := flownBy(toyboxMouse(320, 165, 1), toyboxMouse(280, 200, 0)); got <= 0 {
		t.Errorf("the marble flew %v px after a click on Go on", got)
	}
	if got := toyboxField(game, "sling", "marbles"); got != 4.0 {
		t.Errorf("%v marbles are left, want 4: a click on the menu must not shoot", got)
	}
}
