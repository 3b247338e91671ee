package draw

import "errors"

// Font is a TrueType or OpenType font.
type Font struct{}

// Load gives the Font the content of a file. After an error it is as it was.
func (f *Font) Load(file []byte) error { return errors.New("fonts are not supported yet") }

// Measure returns the size of a label.
func Measure(label Label) (width, height float64) { return 0, 0 }
