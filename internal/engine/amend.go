package engine

import (
	"errors"
	"maps"
	"slices"

	"github.com/moonlet-run/moonlet/internal/data"
	"github.com/moonlet-run/moonlet/internal/scene"
	"github.com/moonlet-run/moonlet/objmgr"
)

// amendScene applies the difference between the running scene and its edited
// self, and returns how many objects that reached. Objects whose Start had failed
// get another try.
func (g *Game) amendScene(edited *scene.Scene) (reached int, err error) {
	old, was := g.stage.scene, g.stage.objects
	if edited == old && !slices.Contains(was, nil) {
		return 0, nil
	}
	g.stage.scene = edited
	err = g.applySettings(old.Settings, edited.Settings)

	objects := make([]*objmgr.BaseObject, len(edited.Objects))
	kept := make([]bool, len(was))
	for i, partner := range matchObjects(old.Objects, edited.Objects) {
		if partner < 0 || old.Objects[partner].Script != edited.Objects[i].Script {
			continue
		}
		objects[i], kept[partner] = was[partner], true
		before, after := old.Objects[partner].Fields, edited.Objects[i].Fields
		if o := objects[i]; o != nil && o.Alive() && !data.Equal(before, after) {
			g.Lua.Amend(o, before, after)
			reached++
		}
	}
	for i, o := range was {
		if !kept[i] && o != nil && o.Alive() {
			o.Destroy()
			reached++
		}
	}
	err = errors.Join(err, g.World.Objects.Settle())
	maps.DeleteFunc(g.stage.placed, func(place placement, _ *objmgr.BaseObject) bool { return place.file == old.File })
	return reached + g.populate(objects), err
}

// applySettings sets only what was edited, since scripts may have changed the rest.
func (g *Game) applySettings(before, after scene.Settings) error {
	g.World.Clock.SetPace(after.TickRate, g.World.Clock.Scale())
	g.World.Input.UseScene(before.Input, after.Input)
	g.World.Camera.Resize(after.Width, after.Height)
	if before.GravityX == after.GravityX && before.GravityY == after.GravityY {
		return nil
	}
	return g.World.Physics.SetGravity(after.GravityX, after.GravityY)
}

// matchObjects gives, for each edited object, the index of the old one that it
// is, or -1. They are matched by name, then by content, then by script and order.
func matchObjects(old, edited []scene.Object) []int {
	partners := slices.Repeat([]int{-1}, len(edited))
	taken := make([]bool, len(old))
	for _, key := range []func(scene.Object) (string, bool){
		func(o scene.Object) (string, bool) { return o.Name, o.Name != "" },
		func(o scene.Object) (string, bool) {
			return string(data.AppendCanonical([]byte(o.Script), o.Fields)), o.Name == ""
		},
		func(o scene.Object) (string, bool) { return o.Script, o.Name == "" },
	} {
		waiting := map[string][]int{}
		for i, o := range old {
			if !taken[i] {
				if k, usable := key(o); usable {
					waiting[k] = append(waiting[k], i)
				}
			}
		}
		for i, o := range edited {
			if partners[i] >= 0 {
				continue
			}
			if k, usable := key(o); usable && len(waiting[k]) > 0 {
				partners[i], waiting[k] = waiting[k][0], waiting[k][1:]
				taken[partners[i]] = true
			}
		}
	}
	return partners
}
