package scripts_test

import (
	"math"
	"strings"
	"testing"

	"github.com/moonlet-run/moonlet/runtime"
)

const bulletsFrameLimit = 4 * 60 * 60

func bulletsTap(action string) runtime.Input {
	return runtime.Input{Changes: []runtime.Change{{Control: "action:" + action, Value: 1}, {Control: "action:" + action}}}
}

// bulletsField is nil if there is no such object.
func bulletsField(game *runtime.Game, object, field string) (value any) {
	if o := game.Objects().Named(object); o != nil {
		value, _ = game.Field(o, field)
	}
	return value
}

// bulletsBot stays below the oldest enemy, and dodges by looking a little way ahead.
func bulletsBot(game *runtime.Game) runtime.Input {
	const speed, sight, lookAhead, safeGap, reaction = 150, 70, 14, 7, 2
	ship := game.Objects().Named("ship")
	if ship == nil {
		return bulletsTap("confirm")
	}
	if game.Frame()%reaction != 0 {
		return runtime.Input{}
	}
	x, y := ship.Position()
	goalX, goalY := 240.0, 290.0
	for enemy := range game.Objects().Tagged("enemy") {
		goalX, _ = enemy.Position()
		break
	}
	var near [][4]float64
	for bullet := range game.Objects().Tagged("bullet") {
		if bx, by := bullet.Position(); math.Abs(bx-x) < sight && math.Abs(by-y) < sight {
			motion := bullet.Motion()
			near = append(near, [4]float64{bx, by, motion.VX, motion.VY})
		}
	}
	var bestX, bestY, bestDanger float64
	bestCost := math.Inf(1)
	for move := range 9 {
		dx, dy := float64(move%3-1), float64(move/3-1)
		pace := speed / max(1, math.Hypot(dx, dy))
		var danger, atX, atY float64
		for frame := 1.0; frame <= lookAhead; frame++ {
			flown := pace * min(frame, 2*reaction) / 60
			atX, atY = min(max(x+dx*flown, 8), 472), min(max(y+dy*flown, 24), 352)
			for _, b := range near {
				gapX, gapY := b[0]+b[2]*frame/60-atX, b[1]+b[3]*frame/60-atY
				if closeness := safeGap*safeGap - gapX*gapX - gapY*gapY; closeness > 0 {
					danger += closeness * closeness / frame
				}
			}
		}
		if cost := danger + math.Abs(atX-goalX) + math.Abs(atY-goalY)/2; cost < bestCost {
			bestX, bestY, bestDanger, bestCost = dx, dy, danger, cost
		}
	}
	var input runtime.Input
	if bestDanger > 2000 && bulletsField(game, "ship", "shield") == 0.0 {
		input = bulletsTap("bomb")
	}
	input.Changes = append(input.Changes,
		runtime.Change{Control: "action:left", Value: max(0, -bestX)}, runtime.Change{Control: "action:right", Value: max(0, bestX)},
		runtime.Change{Control: "action:up", Value: max(0, -bestY)}, runtime.Change{Control: "action:down", Value: max(0, bestY)})
	return input
}

// bulletsStart loads the game, and leaves its title.
func bulletsStart(t *testing.T, saveDir string) *runtime.Game {
	t.Helper()
	var warnings strings.Builder
	game, err := runtime.Load(runtime.Dir("bullets"), runtime.Options{SaveDir: saveDir, Stderr: &warnings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := game.Close(); err != nil || warnings.Len() > 0 {
			t.Errorf("closed with %v, and warned of %q", err, &warnings)
		}
	})
	bulletsPlay(t, game, 1, bulletsTap("confirm"))
	return game
}

// bulletsPlay gives each input, and plays that many frames with it.
func bulletsPlay(t *testing.T, game *runtime.Game, frames int, inputs ...runtime.Input) {
	t.Helper()
	for _, input := range inputs {
		for range frames {
			if err := game.Step(input); err != nil {
				t.Fatal(err)
			}
			input = runtime.Input{}
		}
	}
}

func bulletsFinish(t *testing.T, game *runtime.Game, bot func(*runtime.Game) runtime.Input, want string) (mostBullets int) {
	t.Helper()
	for bulletsField(game, "referee", "outcome") == nil && game.Frame() < bulletsFrameLimit {
		bulletsPlay(t, game, 1, bot(game))
		if game.Frame()%30 == 0 {
			mostBullets = max(mostBullets, len(game.Objects().FindAllByTag("bullet")))
		}
	}
	got := bulletsField(game, "referee", "outcome")
	t.Logf("%v in frame %d, with %v lives; up to %d bullets", got, game.Frame(), bulletsField(game, "ship", "lives"), mostBullets)
	if got != want {
		t.Fatalf("the outcome is %v, not %s", got, want)
	}
	return mostBullets
}

func TestBulletsIsWonAndKeepsTheHighScore(t *testing.T) {
	t.Parallel()
	saveDir := t.TempDir()
	game := bulletsStart(t, saveDir)
	if most := bulletsFinish(t, game, bulletsBot, "won"); most < 2000 {
		t.Errorf("at most %d bullets flew at once", most)
	}
	score := bulletsField(game, "referee", "score")
	if err := game.Close(); err != nil {
		t.Fatal(err)
	}
	if best := bulletsField(bulletsStart(t, saveDir), "referee", "best"); best != score || best == 0.0 {
		t.Errorf("the next run's high score is %v, after a score of %v", best, score)
	}
}

func TestBulletsIsLostByStandingStill(t *testing.T) {
	t.Parallel()
	game := bulletsStart(t, "")
	lives := bulletsField(game, "ship", "lives")
	bulletsFinish(t, game, func(*runtime.Game) runtime.Input { return runtime.Input{} }, "lost")
	bulletsPlay(t, game, 120, runtime.Input{}, bulletsTap("confirm"))
	if got := bulletsField(game, "ship", "lives"); got != lives {
		t.Errorf("the next round has %v lives, not %v", got, lives)
	}
}

func TestBulletsPauseMenu(t *testing.T) {
	t.Parallel()
	game := bulletsStart(t, "")
	left := runtime.Input{Changes: []runtime.Change{{Control: "action:left", Value: 1}}}
	bulletsPlay(t, game, 5, bulletsTap("pause"), left)
	if x := bulletsField(game, "ship", "x"); x != 240.0 {
		t.Errorf("the ship flew to %v in the pause", x)
	}
	bulletsPlay(t, game, 5, bulletsTap("confirm"))
	if bulletsField(game, "ship", "x") == 240.0 {
		t.Error("Resume did not resume")
	}
	bulletsPlay(t, game, 5, bulletsTap("pause"), bulletsTap("up"), bulletsTap("confirm"))
	if game.Objects().Named("ship") != nil {
		t.Error("Title did not leave the round")
	}
}
