package sim

import "cmp"

// Limits bound what a game may use. A zero field means its default.
type Limits struct {
	// Objects is how many may live at once.
	Objects int
	// FileSize is the most bytes in one script or scene.
	FileSize int64
}

// WithDefaults fills in the fields that are zero.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Objects:  cmp.Or(l.Objects, 1_000_000),
		FileSize: cmp.Or(l.FileSize, 16<<20),
	}
}
