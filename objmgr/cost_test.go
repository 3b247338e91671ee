package objmgr_test

import (
	"fmt"
	"runtime"
	"strconv"
	"testing"

	"github.com/moonlet-run/moonlet/objmgr"
)

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAMillionCyclesLeaveTheHeapFlat(t *testing.T) {
	for name, framed := range map[string]bool{"registered": true, "never committed": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			elder := w.registered("elder", nil)
			elder.AddTag("all")
			init := func(o *object) error {
				o.AddTag("all")
				if o.Serial()%8 == 0 {
					o.SetName(strconv.FormatUint(o.Serial(), 10))
				}
				return o.AttachTo(elder)
			}
			cycle := func(times int) {
				for range times {
					made, err := w.CreateWith(nil, init)
					if err == nil && framed {
						err = w.UpdateAll(1)
					}
					if err != nil {
						t.Fatal(err)
					}
					w.Destroy(made)
				}
			}
			cycle(1000)
			before := liveHeap()
			cycle(1_000_000)
			if growth := liveHeap() - before; growth > 200_000 {
				t.Errorf("the heap grew by %d bytes", growth)
			}
			runtime.KeepAlive(w)
		})
	}
}

// crowd holds moving, tagged objects that have every hook of a frame.
func crowd(t testing.TB, size int) (*world, []*object) {
	w := newWorld(t)
	nothing := func(*object, float64) error { return nil }
	b := &objmgr.Behaviour{FrameEnter: nothing, Update: nothing, FrameExit: nothing}
	objects := make([]*object, size)
	for i := range objects {
		objects[i] = w.pending("", nil)
		objects[i].SetBehaviour(b)
		objects[i].AddTag("all")
		must(t, objects[i].SetVelocity(1, 1))
	}
	must(t, w.Settle())
	return w, objects
}

func TestAFrameThatCreatesNothingAllocatesNothing(t *testing.T) {
	w, objects := crowd(t, 1000)
	must(t, objects[1].AttachTo(objects[0]))
	victims := objects[2:]
	frame := func() {
		w.SkipFrame(objects[0].Token())
		victims[0].Destroy()
		victims = victims[1:]
		if err := w.UpdateAll(1); err != nil {
			t.Fatal(err)
		}
	}
	frame()
	equal(t, testing.AllocsPerRun(500, frame), 0)
}

// Every operation but the frame should cost the same at both sizes.
func BenchmarkManager(b *testing.B) {
	for _, size := range []int{1000, 100_000} {
		w, objects := crowd(b, size)
		last := objects[size-1].Token()
		tag := func(o *object) error { o.AddTag("all"); return nil }
		run := func(name string, operation func()) {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					operation()
				}
			})
		}
		run("frame", func() { _ = w.UpdateAll(1) })
		run("lookup", func() { _, _ = w.Lookup(last) })
		run("first by tag", func() { w.FindTokensByTag("all") })
		run("create, commit, destroy", func() {
			made, _ := w.CreateWith(nil, tag)
			_ = w.Settle()
			w.Destroy(made)
		})
	}
}
