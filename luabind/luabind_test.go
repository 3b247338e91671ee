package luabind_test

import (
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/moonlet-run/moonlet/internal/api"
	"github.com/moonlet-run/moonlet/internal/gametest"
	"github.com/moonlet-run/moonlet/luabind"
)

var update = flag.Bool("update", false, "rewrite the generated reference")

func TestGames(t *testing.T) { gametest.Run(t, "testdata") }

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../docs/api.md"
	want := api.Reference(luabind.Describe())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("%s is stale; run go test ./luabind -update\n%s", path, diff)
	}
}

func TestEveryTableHasAnExample(t *testing.T) {
	for _, module := range luabind.Describe() {
		if module.Kind == api.Table && module.Example == "" {
			t.Errorf("%s has no example", module.Name)
		}
	}
}
