package main

import (
	"path/filepath"

	"github.com/moonlet-run/moonlet/internal/engine"
	"github.com/moonlet-run/moonlet/internal/gamefs"
	"github.com/moonlet-run/moonlet/internal/save"
	"github.com/moonlet-run/moonlet/internal/scene"
)

// storage returns where the game in dir keeps its save.
func (f *runFlags) storage(dir string) save.Storage {
	if f.saveDir != "" {
		return save.InFolder(f.saveDir)
	}
	return save.ForGame(func() string {
		// The game reports the scene's mistakes itself.
		first, _ := scene.Load(gamefs.New(gamefs.Dir(dir)), engine.FirstScene, scene.Options{MaxBytes: f.engine.Limits.WithDefaults().FileSize})
		if first != nil && first.Settings.Title != "" {
			return first.Settings.Title
		}
		if absolute, err := filepath.Abs(dir); err == nil {
			return filepath.Base(absolute)
		}
		return filepath.Base(dir)
	})
}
