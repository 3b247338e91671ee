//go:build !linux && !darwin

package console

import "os"

// openTerminal leaves editing and history to the system's own console.
func (c *Console) openTerminal() { go c.readLines(os.Stdin) }
