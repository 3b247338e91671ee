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
	// objects are in the order of the scene's, with nil where a Start failed.
	objects []*objmgr.BaseObject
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
	if g.stage.scene == nil {
		// The scripts' top levels may ask for the size.
		g.World.Camera.Resize(loaded.Settings.Width, loaded.Settings.Height)
	}
	var mistakes data.Mistakes
	mistakes.Include(diag.Pos{File: loaded.File}, err)
	err, missingAssets := g.Lua.Prepare(loaded.Objects)
	if mistakes.Include(diag.Pos{File: loaded.File}, err); mistakes.Count() > 0 {
		mistakes.Include(diag.Pos{File: loaded.File}, missingAssets)
	}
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
	var actions []scene.Action
	if g.stage.scene != nil {
		actions = g.Settings().Input
	}
	world.Input.UseScene(actions, next.Settings.Input)
	world.Camera.Reset(next.Settings.Width, next.Settings.Height)
	world.Particles.Clear()
	g.stage.scene, world.Scene = next, next.Name
	world.Clock.SetPace(next.Settings.TickRate, 1)
	world.Objects.SetPaused(false)
	err := world.Physics.SetGravity(next.Settings.GravityX, next.Settings.GravityY)
	g.Lua.BeginScene()

	arrivals := slices.Collect(world.Objects.All())
	maps.DeleteFunc(g.stage.placed, func(_ placement, o *objmgr.BaseObject) bool { return o == nil || !o.Alive() })
	objects := make([]*objmgr.BaseObject, len(next.Objects))
	for i, described := range next.Objects {
		if objects[i] = g.stage.placed[placementOf(next, i)]; objects[i] == nil && described.Name != "" {
			objects[i] = world.Objects.Named(described.Name)
		}
	}
	g.populate(objects)
	err = errors.Join(err, world.Objects.Settle())
	g.Lua.SceneLoaded(arrivals)
	world.Camera.Step(0)
	return errors.Join(err, world.Objects.Settle())
}

// populate creates the running scene's objects where objects has nil, and returns how many it tried.
func (g *Game) populate(objects []*objmgr.BaseObject) int {
	var wanted []scene.Object
	for i, described := range g.stage.scene.Objects {
		if objects[i] == nil {
			wanted = append(wanted, described)
		}
	}
	made := g.Lua.Populate(wanted)
	for i := range objects {
		if objects[i] == nil {
			objects[i], made = made[0], made[1:]
		}
		g.stage.placed[placementOf(g.stage.scene, i)] = objects[i]
	}
	g.stage.objects = objects
	return len(wanted)
}
