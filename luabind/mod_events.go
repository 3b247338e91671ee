package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// audience is the listeners of one event, in the order in which they began.
type audience struct {
	name      string
	listeners []*listener
	cancelled int
}

type listener struct {
	owner    *instance
	fn       lua.LValue // nil once cancelled
	audience *audience
}

func (l *listener) active() bool { return l.fn != nil }

func (l *listener) cancel() {
	if !l.active() {
		return
	}
	l.fn = nil
	a := l.audience
	if a.cancelled++; a.cancelled == len(a.listeners) {
		delete(l.owner.host.listeners, a.name)
	} else if a.cancelled > len(a.listeners)/2 {
		// A copy, since an Emit may be going through the old list.
		a.listeners, a.cancelled = withoutCancelled(slices.Clone(a.listeners)), 0
	}
}

func withoutCancelled(listeners []*listener) []*listener {
	return slices.DeleteFunc(listeners, func(l *listener) bool { return !l.active() })
}

func eventsModule() module {
	return module{name: "Events", doc: "Messages to whoever listens, with `self:On`.",
		example: `
local Score = { points = 0 }

function Score:Start()
  self:On("scored", function(points) self.points = self.points + points end)
  Events.Emit("scored", 5)
  assert(self.points == 5)
end

return Score`,
		functions: []function{
			fn("Emit(name: string, ...: any)", "Calls each listener now, in the order in which they began to listen.", emit),
		}}
}

func listen(c call) int {
	in, name := c.self(), c.text(0)
	l := &listener{owner: in}
	if in.object.Alive() {
		if c.listeners[name] == nil {
			c.listeners[name] = &audience{name: name}
		}
		l.fn, l.audience = c.arg(1), c.listeners[name]
		l.audience.listeners = append(l.audience.listeners, l)
		more := in.more()
		if len(more.subscriptions) == cap(more.subscriptions) {
			more.subscriptions = withoutCancelled(more.subscriptions)
		}
		more.subscriptions = append(more.subscriptions, l)
	}
	return c.giveHandle(l)
}

func emit(c call) int {
	a := c.listeners[c.text(0)]
	if a == nil {
		return 0
	}
	for _, l := range a.listeners {
		if !l.owner.object.Alive() {
			l.cancel()
		}
		l.owner.invoke("an event listener", l.fn, c.args[1:]...)
	}
	return 0
}
