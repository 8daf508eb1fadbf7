package simulation_test

import "testing"

// These changes reached a server that lost them before their answer reached the device.

func (w *world) pushUnanswered(d *device) {
	w.deliver(flight{d, 0, true, w.do(d.Replica, command{Kind: "push"}, nil).Output})
}

func TestAChangeThatBothHistoriesHaveHidesNoLaterOne(t *testing.T) {
	const want = "Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Adapter // Type G"
	w, a, witness := withTrip(t)
	w.call(w.server, "add", `{"title":"Adapter"}`)
	w.sync(a)
	a.disconnect()
	before := w.backup()
	w.call(a.Replica, "update", `{"id":"@Adapter","note":"Type C","status":"done"}`)
	w.pushUnanswered(a)
	w.sync(witness)
	withFirst := w.backup()

	w.restore(before)
	w.call(a.Replica, "update", `{"id":"@Adapter","note":"Type G","status":"pending"}`)
	w.sync(a)
	w.sync(witness)
	w.expect(want, a, witness)
	w.expectRefused(witness)

	w.restore(withFirst)
	w.sync(a)
	w.expect(want, a)
	w.expectRefused(a)
}

func TestAnUnansweredTextIsShownWhenARefillDoesNotBringItBack(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(w.server, "add", `{"title":"Adapter"}`)
	w.sync(a, b)
	a.disconnect()
	backup := w.backup()
	w.call(a.Replica, "update", `{"id":"@Adapter","note":"Type G"}`)
	w.pushUnanswered(a)
	w.sync(b)

	w.restore(backup)
	w.call(w.server, "update", `{"id":"@Adapter","note":"USB"}`)
	w.sync(b)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Adapter // USB", a, b)
	w.expectRefused(a, "lost Adapter // Type G (item)")
	w.expectRefused(b, "lost Adapter // Type G (item)")
}

func TestAnUnansweredTextIsShownWhenTheLostHistoryOverwroteIt(t *testing.T) {
	w, a, b := withTrip(t)
	witness := w.newDevice()
	w.call(w.server, "add", `{"title":"Adapter"}`)
	w.sync(a, b, witness)
	a.disconnect()
	b.disconnect()
	backup := w.backup()
	w.call(a.Replica, "update", `{"id":"@Adapter","note":"Type G"}`)
	w.call(b.Replica, "update", `{"id":"@Adapter","note":"USB"}`)
	w.pushUnanswered(a)
	w.pushUnanswered(b)
	w.flights = nil
	w.sync(witness)

	w.restore(backup)
	w.sync(b)
	// The device is connected and has yet to push when the refill comes, which changes no item.
	w.connect(a)
	w.deliver(w.take(0))
	w.deliver(w.take(0))
	w.flights = nil
	w.sync(witness)
	w.sync(a, b)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Adapter // USB", a, b, witness)
	w.expectRefused(a, "overwritten Adapter // Type G (item)")
}
