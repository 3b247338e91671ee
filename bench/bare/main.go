// Bare plays the swarm on gopher-lua alone, with no engine and no guards.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const motes, speed = 10_000, 100

func main() {
	frames := flag.Int("frames", 1200, "play `N` frames")
	script := flag.String("script", "bench/games/swarm/mote.lua", "the behaviour's `FILE`")
	flag.Parse()

	L := lua.NewState()
	if err := L.DoFile(*script); err != nil {
		log.Fatal(err)
	}
	update := L.CheckTable(-1).RawGetString("Update")
	L.SetGlobal("Bounces", lua.LNumber(0))
	swarm := make([]*lua.LTable, 0, motes)
	for angle := 1.0; angle <= motes; angle++ {
		mote := L.CreateTable(0, 4)
		mote.RawSetString("x", lua.LNumber(320))
		mote.RawSetString("y", lua.LNumber(180))
		mote.RawSetString("dx", lua.LNumber(speed*math.Cos(angle)))
		mote.RawSetString("dy", lua.LNumber(speed*math.Sin(angle)))
		swarm = append(swarm, mote)
	}

	dt := lua.LValue(lua.LNumber(1.0 / 60))
	began := time.Now()
	for range *frames {
		for _, mote := range swarm {
			L.Push(update)
			L.Push(mote)
			L.Push(dt)
			L.Call(2, 0)
		}
	}
	fmt.Println("frame_ms", 1000*time.Since(began).Seconds()/float64(*frames))
	fmt.Println("result", L.GetGlobal("Bounces"))
}
