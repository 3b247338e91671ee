package luabind

import (
	"slices"

	"github.com/moonlet-run/moonlet/internal/api"
	"github.com/moonlet-run/moonlet/internal/diag"
)

// Reload takes in the saved scripts among paths, all or none. It returns those
// that had changed, and how many objects they drive.
func (h *Host) Reload(paths []string) (reloaded []string, objects int, err error) {
	changed, failure := h.loader.Reload(paths)
	if failure != nil {
		return nil, 0, h.explain(failure, diag.Pos{File: paths[0]}, true)
	}
	for _, module := range changed {
		reloaded = append(reloaded, module.Path)
		if s := h.scripts[module.Path]; s != nil {
			h.refreshHooks(s)
			h.lint(s)
		}
	}
	affected := func(in *instance) bool { return slices.Contains(reloaded, in.script.path) }
	h.revive(affected)
	for _, in := range slices.Collect(h.instances) {
		if affected(in) && in.object.Alive() {
			objects++
			in.runHook(api.OnReload)
		}
	}
	return reloaded, objects, nil
}
