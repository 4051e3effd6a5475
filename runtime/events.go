package runtime

import (
	"slices"
	"time"

	"wbpsm/model"
)

const mostKeptEvents = 64

type sentEvent struct {
	name model.EventName
	at   time.Duration
	// order is 0 until the event is first kept; ready is set while it is to be offered again.
	order int
	ready bool
}

// Send offers an event to the innermost running child, then outward, until a machine takes an Event transition
// for it, defers it or handles it.
func (m Machine) Send(name model.EventName) {
	event := sentEvent{name: name, at: m.w.now}
	if m.w.busy {
		for i, end := m.span(); i < end; i++ {
			t := &m.w.tracks[i]
			t.wait(waiting{byHost: true, do: func() { t.offer(event) }})
		}
		return
	}
	m.each(func(t *track) { t.offer(event) })
}

func (t *track) offer(event sentEvent) {
	if model.IsNone(event.name) {
		return
	}
	for n := t.top.innermost(); n != nil && n.state != nil; n = n.parent {
		if n.use(event) {
			return
		}
	}
	t.top.tell(Event{Kind: EventIgnored, Name: string(event.name)})
}

func (n *node) use(event sentEvent) bool {
	s, t := n.state, n.track
	if !n.waitsForChild() {
		if found, ok := n.pick(s.own.event, n.def.fromAny.event, event.name); ok {
			if t.spend() {
				n.change(found, CauseEvent, event.name)
			}
			return true
		}
	}
	if slices.ContainsFunc(s.DeferredEvents, func(name model.EventName) bool { return model.Same(name, event.name) }) {
		n.keep(event)
		return true
	}
	handles := func(h handler) bool { return model.Same(h.event, event.name) }
	inGo := n.behavior().handler(event.name)
	if inGo == nil && !slices.ContainsFunc(s.handlers, handles) {
		return false
	}
	if t.spend() {
		n.tell(Event{Kind: EventHandled, Name: string(event.name), Age: t.now - event.at})
		for _, h := range s.handlers {
			if handles(h) {
				n.run(h.actions)
			}
		}
		if inGo != nil {
			inGo(t.now - event.at)
		}
	}
	return true
}

func (n *node) keep(event sentEvent) {
	rare := n.extras()
	if event.order == 0 {
		counter := &n.track.extras().eventsKept
		*counter++
		event.order = *counter
		n.tell(Event{Kind: EventDeferred, Name: string(event.name)})
	}
	event.ready = false
	at, _ := slices.BinarySearchFunc(rare.kept, event.order, func(e sentEvent, order int) int { return e.order - order })
	if rare.kept = slices.Insert(rare.kept, at, event); len(rare.kept) > mostKeptEvents {
		dropped := rare.kept[0]
		rare.kept = slices.Delete(rare.kept, 0, 1)
		n.tell(Event{Kind: EventDropped, Name: string(dropped.name)})
	}
}

func (n *node) readyKept(ready bool) {
	if n.rare != nil {
		for i := range n.rare.kept {
			n.rare.kept[i].ready = ready
		}
	}
}

// offerKept offers one deferred event again, and reports whether one was ready.
func (t *track) offerKept(innermost *node) bool {
	for n := innermost; n != nil; n = n.parent {
		if n.rare == nil {
			continue
		}
		if at := slices.IndexFunc(n.rare.kept, func(e sentEvent) bool { return e.ready }); at >= 0 {
			event := n.rare.kept[at]
			n.rare.kept = slices.Delete(n.rare.kept, at, at+1)
			t.offer(event)
			return true
		}
	}
	return false
}
