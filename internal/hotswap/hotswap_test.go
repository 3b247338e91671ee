package hotswap_test

import (
	"testing"

	"github.com/moonlet-run/moonlet/internal/gametest"
)

func TestReloads(t *testing.T) { gametest.Run(t, "testdata") }
