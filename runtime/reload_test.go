package runtime_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonlet-run/moonlet/runtime"
)

const editedScript = `local Thing, calls = { stats = { version = %[1]d } }, 0
function Thing:Start()
  self:After(1e6, function() print(%[1]d) end)
end
function Thing:Update() calls = calls + 1; Seen = self.stats.version; Version(%[1]d) end
return Thing`

// workshop is a watched game whose first script is saved again and again.
type workshop struct {
	game    *runtime.Game
	dir     string
	running int
}

func (w *workshop) write(name, text string) error {
	return os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o644)
}

func (w *workshop) save(version int) error {
	return w.write("s0.lua", fmt.Sprintf(editedScript, version))
}

func newWorkshop(t testing.TB, scripts, objects int) *workshop {
	w := &workshop{dir: t.TempDir()}
	var scene strings.Builder
	for i := range objects {
		fmt.Fprintf(&scene, "[[object]]\nscript = 's%d'\n", i%scripts)
	}
	must(t, w.write("scene.toml", scene.String()))
	must(t, w.save(0))
	for i := 1; i < scripts; i++ {
		must(t, w.write(fmt.Sprintf("s%d.lua", i), "return { Update = function(self, dt) self.x = self.x + dt end }"))
	}
	var err error
	w.game, err = runtime.Load(runtime.Dir(w.dir), runtime.Options{Stderr: io.Discard, Functions: map[string]func([]any) (any, error){
		"Version": func(args []any) (any, error) { w.running = int(args[0].(float64)); return nil, nil },
	}})
	must(t, err)
	t.Cleanup(func() { must(t, w.game.Close()) })
	return w
}

func liveHeap() int64 {
	var memory goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc)
}

func TestAThousandReloadsLeaveMemoryFlat(t *testing.T) {
	w := newWorkshop(t, 1, 3)
	var heap int64
	var goroutines int
	for version := 1; version <= 1100; version++ {
		if version == 100 {
			heap, goroutines = liveHeap(), goruntime.NumGoroutine()
		}
		must(t, w.save(version))
		must(t, w.game.Reload("s0.lua"))
		must(t, w.game.Step(runtime.Input{}))
	}
	grown := liveHeap() - heap
	t.Logf("the heap grew by %d bytes", grown)
	if w.running != 1100 || grown > 100_000 || goruntime.NumGoroutine() > goroutines {
		t.Errorf("version %d runs; the heap grew by %d bytes", w.running, grown)
	}
}

func TestAStormOfSavesEndsOnTheLast(t *testing.T) {
	const last = 300
	w := newWorkshop(t, 5, 20)
	must(t, w.game.Watch(w.dir))
	done := make(chan error, 1)
	go func() {
		var err error
		for version := 1; version <= last && err == nil; version++ {
			err = w.save(version)
			_ = w.write(fmt.Sprintf("s%d.lua", 1+version%4), fmt.Sprintf("return { n = %d }", version))
		}
		done <- err
	}()
	for w.running != last {
		must(t, w.game.Step(runtime.Input{}))
	}
	must(t, <-done)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkSaveToFrame plays at 60 frames a second, and saves at a different moment of each.
func BenchmarkSaveToFrame(b *testing.B) {
	w := newWorkshop(b, 200, 10_000)
	must(b, w.game.Watch(w.dir))
	frames := time.NewTicker(time.Second / 60)
	defer frames.Stop()
	var waits []time.Duration
	for version := 1; b.Loop(); version++ {
		time.Sleep(time.Duration(version%16) * time.Millisecond)
		saved := time.Now()
		must(b, w.save(version))
		for w.running != version {
			<-frames.C
			must(b, w.game.Step(runtime.Input{}))
		}
		waits = append(waits, time.Since(saved))
	}
	b.ReportMetric(median(waits), "median-ms")
}

func BenchmarkReloadPause(b *testing.B) {
	w := newWorkshop(b, 200, 10_000)
	var pauses []time.Duration
	for version := 1; b.Loop(); version++ {
		must(b, w.save(version))
		began := time.Now()
		must(b, w.game.Reload("s0.lua"))
		pauses = append(pauses, time.Since(began))
		must(b, w.game.Step(runtime.Input{}))
	}
	b.ReportMetric(median(pauses), "median-ms")
}
