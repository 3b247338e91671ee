package runtime_test

import (
	"log"
	"testing/fstest"

	"github.com/moonlet-run/moonlet/objmgr"
	"github.com/moonlet-run/moonlet/runtime"
)

func Example() {
	files := fstest.MapFS{
		"scene.toml": {Data: []byte(`object = [{ name = "wheel", script = "spinner" }, { script = "watcher" }]`)},
		"watcher.lua": {Data: []byte(`return { Update = function()
			print(Host.Greeting(), Objects.Named("wheel").angle)
		end }`)},
	}
	game, err := runtime.Load(files, runtime.Options{
		Behaviours: map[string]*objmgr.Behaviour{"spinner": {
			Update: func(self *objmgr.BaseObject, _ float64) error { return self.SetAngle(self.Motion().Angle + 0.5) },
		}},
		Functions: map[string]func([]any) (any, error){
			"Host.Greeting": func([]any) (any, error) { return "hello", nil },
		},
	})
	for err == nil && game.Frame() < 2 {
		err = game.Step(runtime.Input{})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// hello	0.5
	// hello	1
}
