package objmgr_test

import "slices"

// model is the manager written as plainly as can be: one list, always scanned.
type model struct {
	*script
	objects, queue              []*thing
	paused, inSteps, clearAsked bool
	hookDepth                   int
}

type thing struct {
	id                                            int
	registered, queued, doomed, dying, dead       bool
	tagged, named, skipNow, skipNext, ignorePause bool
	framesLeft                                    int
	parent                                        *thing
	children                                      []*thing
}

func (m *model) hook(name string, o *thing) {
	m.hookDepth++
	m.runHook(m, name, o.id)
	m.hookDepth--
}

func (m *model) apply(op operation, id int) {
	switch op.Kind {
	case "create", "createFailing":
		o := &thing{id: id}
		m.objects = append(m.objects, o)
		if m.hook("start", o); op.Kind == "createFailing" {
			m.end(o, false)
		}
	case "destroyAll":
		if m.clearAsked = true; m.hookDepth == 0 {
			m.tearDown(false)
		}
	case "destroyExcept":
		if m.hookDepth == 0 {
			m.tearDown(true)
		}
	case "frame", "settle":
		if m.hookDepth == 0 {
			if op.Kind == "frame" {
				m.steps()
			}
			m.settle()
		}
	case "pause":
		m.paused = !m.paused
	default:
		if o := m.objects[id]; !o.dead {
			m.applyTo(o, op)
		}
	}
}

func (m *model) applyTo(o *thing, op operation) {
	switch op.Kind {
	case "destroy":
		m.destroy(o)
	case "skip":
		o.skipNow, o.skipNext = o.skipNow || m.inSteps, o.skipNext || !m.inSteps
	case "tag":
		o.tagged = !o.tagged
	case "name":
		o.named = !o.named
	case "unpausable":
		o.ignorePause = true
	case "lifetime":
		o.framesLeft = 1 + op.Other%3
	case "attach":
		parent := m.objects[op.Other%len(m.objects)]
		if !parent.dying && !parent.inFamilyOf(func(a *thing) bool { return a == o }) {
			o.detach()
			o.parent, parent.children = parent, append(parent.children, o)
		}
	}
}

func (o *thing) inFamilyOf(match func(*thing) bool) bool {
	return o != nil && (match(o) || o.parent.inFamilyOf(match))
}

func (o *thing) detach() {
	if o.parent != nil {
		o.parent.children = slices.DeleteFunc(o.parent.children, func(c *thing) bool { return c == o })
		o.parent = nil
	}
}

func (m *model) destroy(o *thing) {
	switch {
	case o.queued || o.doomed || o.dying:
	case o.registered:
		o.queued, m.queue = true, append(m.queue, o)
	default:
		m.end(o, true)
	}
}

func (m *model) end(o *thing, started bool) {
	if o.dying {
		return
	}
	if o.dying = true; started {
		m.hook("destroy", o)
	}
	o.detach()
	for len(o.children) > 0 {
		child := o.children[0]
		child.detach()
		m.destroy(child)
	}
	o.dead = true
}

func (m *model) tearDown(keepSome bool) {
	for from := 0; from < len(m.objects); {
		round := m.objects[from:]
		stays := func(o *thing) bool {
			return keepSome && o.inFamilyOf(func(a *thing) bool { return isKept(a.id) || a.id < from })
		}
		goers := slices.DeleteFunc(slices.Clone(round), func(o *thing) bool { return o.dead || stays(o) })
		for _, o := range round {
			if slices.Contains(goers, o.parent) && !slices.Contains(goers, o) && !o.parent.queued {
				o.detach()
			}
		}
		from = len(m.objects)
		for _, o := range goers {
			o.doomed = true
		}
		for _, o := range goers {
			m.end(o, true)
		}
	}
	m.clearAsked = m.clearAsked && m.view().Count > 0
}

func (m *model) steps() {
	frozen := m.paused
	m.inSteps = true
	for _, o := range m.objects {
		o.skipNow, o.skipNext = o.skipNext, false
	}
	for _, step := range []string{"enter", "update", "exit"} {
		for _, o := range m.objects {
			if !o.registered || o.dead || o.skipNow || frozen && !o.ignorePause {
				continue
			}
			if step == "enter" && o.framesLeft > 0 {
				if o.framesLeft--; o.framesLeft == 0 {
					m.destroy(o)
				}
			}
			m.hook(step, o)
		}
	}
	m.inSteps = false
}

func (m *model) settle() {
	for ; len(m.queue) > 0; m.queue = m.queue[1:] {
		m.end(m.queue[0], true)
	}
	if m.clearAsked {
		m.tearDown(false)
	}
	for _, o := range m.objects {
		o.registered = true
	}
}

func (m *model) view() view {
	v := view{FirstTagged: -1, Named: -1}
	for _, o := range m.objects {
		if o.dead {
			continue
		}
		v.Count++
		if o.named && v.Named < 0 {
			v.Named = o.id
		}
		if o.registered {
			v.Registered = append(v.Registered, o.id)
			if o.tagged {
				v.Tagged = append(v.Tagged, o.id)
				v.FirstTagged = v.Tagged[0]
			}
		}
	}
	return v
}
