package main

import (
	"errors"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
)

const (
	tolerance     = 0.02 // how far two sides' results may differ
	mostRoughness = 2    // p99 over p50
)

type peer struct {
	label string
	// love names a module of bench/love. Without one, the peer is bench/bare.
	love string
	// limit is the most that Moonlet may take, as a multiple of the peer's time; 0 sets no target.
	limit float64
}

var workloads = []struct {
	name  string
	peers []peer
}{
	{"bullets", []peer{{"LÖVE, Box2D sensors", "bullets", 0.1}, {"LÖVE, hand-written loop", "bullets_by_hand", 1}}},
	{"walkers", []peer{{"LÖVE, Box2D", "walkers", 0.5}}},
	{"pile", []peer{{"LÖVE, Box2D", "pile", 1}}},
	{"swarm", []peer{{"bare gopher-lua", "", 1.15}, {"LÖVE, LuaJIT", "swarm", 0}}},
}

// available gives the peers that can run here, and how to run each.
func (b *bench) available(workload string, all []peer) (peers []peer, sides []side) {
	if !b.peers {
		return nil, nil
	}
	frames := strconv.Itoa(b.frames)
	for _, p := range all {
		if p.love == "" {
			sides = append(sides, b.selfTimed(filepath.Join(b.scratch, "bare"), "-frames", frames))
		} else if love, err := exec.LookPath("love"); err == nil {
			sides = append(sides, b.selfTimed(love, filepath.Join("bench", "love"), p.love, frames))
		} else {
			progress(fmt.Sprintf("%s: skipping %q, as love is not installed", workload, p.label))
			continue
		}
		peers = append(peers, p)
	}
	return peers, sides
}

func agree(result, expected float64) bool { return math.Abs(result-expected) <= tolerance*expected }

func (b *bench) frameTimes() (tables []*table, disagreements error) {
	against := newTable(fmt.Sprintf("Mean frame time over %d frames. The two results must agree within %g%%.", b.frames, 100*tolerance),
		"Workload", "Peer", "Moonlet's time", "Peer's time", "Ratio", "Target", "Results")
	smoothness := newTable(fmt.Sprintf("Moonlet's %d frames, garbage collection included.", b.frames),
		"Workload", "Mean", "p50", "p99", "p99 / p50", "Target", "Allocations a frame", "Result")
	tables = []*table{against, smoothness}
	for _, w := range workloads {
		if !b.wants(w.name) {
			continue
		}
		peers, sides := b.available(w.name, w.peers)
		samples, err := b.best(w.name, append([]side{b.moonlet(game{name: w.name, frames: b.frames})}, sides...)...)
		if err != nil {
			return tables, errors.Join(disagreements, err)
		}
		ours := samples[0]
		roughness := ours.FrameMS.P99 / ours.FrameMS.P50
		smoothness.add(w.name, ms(ours.FrameMS.Mean), ms(ours.FrameMS.P50), ms(ours.FrameMS.P99), times(roughness),
			atMost(roughness, mostRoughness), fmt.Sprintf("%.1f", ours.AllocsPerFrame), fmt.Sprintf("%.0f", ours.result))
		for i, p := range peers {
			theirs := samples[i+1]
			ratio, target := ours.FrameMS.Mean/theirs.FrameMS.Mean, "none"
			results := fmt.Sprintf("%.0f and %.0f", ours.result, theirs.result)
			if !agree(ours.result, theirs.result) {
				target = "**results disagree**"
				disagreements = errors.Join(disagreements, fmt.Errorf("%s: Moonlet and %s disagree: %s", w.name, p.label, results))
			} else if p.limit > 0 {
				target = atMost(ratio, p.limit)
			}
			against.add(w.name, p.label, ms(ours.FrameMS.Mean), ms(theirs.FrameMS.Mean), times(ratio), target, results)
		}
	}
	return tables, disagreements
}
