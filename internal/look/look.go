package look

import "github.com/moonlet-run/moonlet/objmgr"

// Look is how one object appears.
type Look struct {
	object            *objmgr.BaseObject
	painter           Painter
	gallery           *Gallery
	layer             float64
	order             uint64
	listed, displaced bool
}

func (l *Look) gone() bool {
	if l.painter != nil {
		return l.painter.Gone()
	}
	return !l.object.Alive()
}
