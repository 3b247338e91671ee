package engine

import (
	"errors"
	"maps"
	"slices"

	"github.com/moonlet-run/moonlet/internal/data"
	"github.com/moonlet-run/moonlet/internal/diag"
	"github.com/moonlet-run/moonlet/internal/scene"
	"github.com/moonlet-run/moonlet/objmgr"
)

// stage is the running scene, and what became of the objects that scenes describe.
type stage struct {
	scene *scene.Scene
	// placed outlives its scene for persistent objects, so that none is made twice.
	placed map[placement]*objmgr.BaseObject
	// stalled is a scene that could not be loaded, and is tried again after a save.
	stalled string
}

// placement knows an object by its name, or else by its place in its file.
type placement struct {
	name, file string
	index      int
}

func placementOf(s *scene.Scene, index int) placement {
	if name := s.Objects[index].Name; name != "" {
		return placement{name: name}
	}
	return placement{file: s.File, index: index}
}

// Settings returns those of the running scene.
func (g *Game) Settings() scene.Settings { return g.stage.scene.Settings }

// prepare reads a scene and loads its scripts, and lists all their mistakes at once.
func (g *Game) prepare(name string) (*scene.Scene, error) {
	loaded, err := scene.Load(g.World.Files, name, scene.Options{
		MaxBytes: g.World.Limits.FileSize, GoBehaviours: slices.Sorted(maps.Keys(g.options.Behaviours)),
	})
	if loaded == nil {
		return nil, err
	}
	var mistakes data.Mistakes
	mistakes.Include(diag.Pos{File: loaded.File}, err)
	mistakes.Include(diag.Pos{File: loaded.File}, g.Lua.Prepare(loaded.Objects))
	return loaded, mistakes.Err()
}

// switchScene does what Scene.Load asked for. A scene with mistakes leaves the old one as it is.
func (g *Game) switchScene() error {
	name := g.World.NextScene
	if name == "" || g.World.Quitting {
		return nil
	}
	g.World.NextScene, g.stage.stalled = "", ""
	next, err := g.prepare(name)
	if err != nil {
		g.stage.stalled = name
		return err
	}
	return errors.Join(g.World.Objects.DestroyExcept(g.Lua.Persistent), g.enter(next))
}

func (g *Game) enter(next *scene.Scene) error {
	world := g.World
	g.stage.scene, world.Scene = next, next.Name
	world.Clock.SetPace(next.Settings.TickRate, 1)
	world.Objects.SetPaused(false)
	err := world.Physics.SetGravity(next.Settings.GravityX, next.Settings.GravityY)
	g.Lua.BeginScene()

	arrivals := slices.Collect(world.Objects.All())
	if g.stage.placed == nil {
		g.stage.placed = map[placement]*objmgr.BaseObject{}
	}
	maps.DeleteFunc(g.stage.placed, func(_ placement, o *objmgr.BaseObject) bool { return o == nil || !o.Alive() })
	var wanted []scene.Object
	var places []placement
	for i, described := range next.Objects {
		place := placementOf(next, i)
		if g.stage.placed[place] == nil && (described.Name == "" || world.Objects.Named(described.Name) == nil) {
			wanted, places = append(wanted, described), append(places, place)
		}
	}
	for i, o := range g.Lua.Populate(wanted) {
		g.stage.placed[places[i]] = o
	}
	err = errors.Join(err, world.Objects.Settle())
	g.Lua.SceneLoaded(arrivals)
	return errors.Join(err, world.Objects.Settle())
}
