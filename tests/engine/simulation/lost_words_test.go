package simulation_test

import (
	"slices"
	"strings"
	"testing"
)

// These say which of the user's texts an entry of refused offers to put back.

// lostWords is an entry's member lost.
type lostWords struct{ Title, Note, UserNote string }

func (w *world) expectLost(d *device, want ...lostWords) {
	w.Helper()
	var got []lostWords
	for _, r := range refusals(d) {
		got = append(got, r.Lost)
	}
	if !slices.Equal(got, want) {
		w.Fatalf("the device lists %+v as lost, and should list %+v", got, want)
	}
}

// withAdapter gives two devices that are offline, and that both have an item of the user's with a note.
func withAdapter(t *testing.T) (w *world, a, b *device) {
	w, a, b = withTrip(t)
	w.call(w.server, "add", `{"title":"Adapter","note":"Old"}`)
	w.sync(a, b)
	a.disconnect()
	b.disconnect()
	return w, a, b
}

func TestOnlyTheTextThatWasOverwrittenIsLost(t *testing.T) {
	for edit, want := range map[string]lostWords{
		`"title":"Plug"`:                 {Title: "Plug"},
		`"note":"Type G"`:                {Note: "Type G"},
		`"title":"Plug","note":"Type G"`: {Title: "Plug", Note: "Type G"},
	} {
		w, a, b := withAdapter(t)
		w.call(a.Replica, "update", `{"id":"@Adapter",`+edit+`}`)
		w.call(b.Replica, "update", `{"id":"@Adapter","title":"Charger","note":"USB"}`)
		w.sync(a)
		w.sync(b)
		w.expectLost(a, want)
	}
}

func TestARewordingThatARemovalHidesIsStillReportedIfItIsOverwritten(t *testing.T) {
	w, a, b := withAdapter(t)
	w.call(a.Replica, "update", `{"id":"@Adapter","title":"Plug"}`)
	w.call(b.Replica, "update", `{"id":"@Adapter","title":"Charger"}`)
	id := w.server.Snapshot().Todos[0].ID
	w.call(w.server, "remove", `{"id":"@Adapter"}`)

	// The first device hears of the removal. Its push arrives after the restore, and the answer is lost.
	w.connect(a)
	w.deliver(w.take(0))
	w.deliver(w.take(0))
	w.call(w.server, "restore", `{"id":"`+id+`"}`)
	w.deliver(w.take(0))
	w.flights = nil
	a.disconnect()

	w.sync(b)
	w.sync(a)
	w.expectLost(a, lostWords{Title: "Plug"})
}

func TestAStepLosesItsWordingAndItsCommentTogether(t *testing.T) {
	w, a, b := withAdapter(t)
	for d, word := range map[*device]string{a: "May", b: "June"} {
		w.call(d.Replica, "steerComment", `{"id":"@Dates","text":"Late `+word+`"}`)
		w.call(d.Replica, "steerRename", `{"id":"@Dates","title":"`+word+`"}`)
	}
	w.sync(a)
	w.sync(b)
	w.expectLost(a, lostWords{Title: "May", UserNote: "Late May"})
	w.expectRefused(a, "overwritten May // Late May (comment)")
}

func TestATaskLosesItsWording(t *testing.T) {
	w, a, b := withAdapter(t)
	w.call(a.Replica, "steerRename", `{"id":"@Trip","title":"Holiday"}`)
	w.call(b.Replica, "steerRename", `{"id":"@Trip","title":"Journey"}`)
	w.sync(a)
	w.sync(b)
	w.expectLost(a, lostWords{Title: "Holiday"})
}

func TestTheAgentsTitleIsNotLostWithAComment(t *testing.T) {
	w, a, b := withAdapter(t)
	w.call(a.Replica, "steerComment", `{"id":"@Dates","text":"In May"}`)
	w.call(b.Replica, "steerRename", `{"id":"@Dates","title":"Days"}`)
	w.call(b.Replica, "steerComment", `{"id":"@Days","text":"In June"}`)
	w.sync(a)
	w.sync(b)
	w.expectLost(a, lostWords{UserNote: "In May"})
}

func TestARefusedEditLosesWhatItWrote(t *testing.T) {
	for _, c := range []struct {
		kind, args, entry string
		want              lostWords
	}{
		{"add", `{"title":"Visa","note":"Soon"}`, "Visa // Soon (item)", lostWords{Title: "Visa", Note: "Soon"}},
		{"update", `{"id":"@Adapter","title":"Plug"}`, "Plug // Old (item)", lostWords{Title: "Plug"}},
		{"update", `{"id":"@Adapter","note":"USB"}`, "Adapter // USB (item)", lostWords{Note: "USB"}},
		{"update", `{"id":"@Adapter","note":""}`, "Adapter", lostWords{}},
		{"steerRename", `{"id":"@Adapter","title":"Plug"}`, "Plug // Old (item)", lostWords{Title: "Plug"}},
		{"steerComment", `{"id":"@Adapter","text":"Two"}`, "Adapter // Two (comment)", lostWords{UserNote: "Two"}},
		{"steerComment", `{"id":"@Dates","text":"In May"}`, "Dates // In May (comment)", lostWords{UserNote: "In May"}},
		{"steerRename", `{"id":"@Dates","title":"Days"}`, "Days (wording)", lostWords{Title: "Days"}},
		{"todo_add", `{"group":"Trip","title":"Pack","note":"Light"}`, "Pack // Light", lostWords{}},
	} {
		w, a, _ := withAdapter(t)
		w.call(a.Replica, c.kind, c.args)
		a.roles = []string{"read"}
		w.sync(a)
		w.expectLost(a, c.want)
		w.expectRefused(a, "forbidden "+c.entry)
	}
}

func TestARefillLosesOnlyWhatItsHistoryWroteAndTheServerDidNotTake(t *testing.T) {
	for name, edits := range map[string][2]string{
		"the note is taken":        {`"title":"Plug","note":"Type G"`, `"title":"Charger"`},
		"the note is the server's": {`"title":"Plug"`, `"title":"Charger","note":"USB"`},
	} {
		t.Run(name, func(t *testing.T) {
			w, a, _ := withAdapter(t)
			backup := w.backup()
			w.call(a.Replica, "update", `{"id":"@Adapter",`+edits[0]+`}`)
			w.sync(a)
			w.restore(backup)
			w.call(w.server, "update", `{"id":"@Adapter",`+edits[1]+`}`)
			w.sync(a)
			w.expectLost(a, lostWords{Title: "Plug"})
		})
	}
}

func TestAnUnansweredChangeLosesOnlyWhatItWrote(t *testing.T) {
	w, a, b := withAdapter(t)
	backup := w.backup()
	w.call(a.Replica, "update", `{"id":"@Adapter","note":"Type G"}`)
	w.pushUnanswered(a)
	w.sync(b)
	w.restore(backup)
	w.call(w.server, "update", `{"id":"@Adapter","title":"Charger","note":"USB"}`)
	w.sync(b)
	w.sync(a)
	w.expectLost(a, lostWords{Note: "Type G"})
}

func TestALostInsertedStepSaysWhereItStood(t *testing.T) {
	for name, lose := range map[string]func(*world, *device){
		"refused": func(*world, *device) {},
		"lost by the server": func(w *world, d *device) {
			backup := w.backup()
			w.sync(d)
			w.restore(backup)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, a, _ := withAdapter(t)
			trip := a.Snapshot().Groups[0]
			w.call(a.Replica, "steerInsert", `{"after":"@Dates","title":"Visa"}`)
			lose(w, a)
			a.roles = []string{"read"}
			w.sync(a)
			all := refusals(a)
			i := slices.IndexFunc(all, func(r refusedRecord) bool { return r.Lost.Title == "Visa" })
			if i < 0 || all[i].Group != trip.ID || all[i].After != trip.Todos[0].ID {
				t.Fatalf("the device lists %+v, and should place Visa in %s behind %s", all, trip.ID, trip.Todos[0].ID)
			}
		})
	}
}

func TestTheWordingOfARemovedStepIsNoLostStep(t *testing.T) {
	w, a, _ := withAdapter(t)
	w.call(a.Replica, "steerInsert", `{"after":"@Dates","title":"Visa"}`)
	w.sync(a)
	a.disconnect()
	w.call(w.server, "remove", `{"id":"@Visa"}`)
	w.call(a.Replica, "steerRename", `{"id":"@Visa","title":"Permit"}`)
	w.sync(a)
	w.expectLost(a, lostWords{Title: "Permit"})
	if group := refusals(a)[0].Group; group != "" {
		t.Fatalf("the entry offers to insert the step into %s again", group)
	}
}

func TestAnEntryFromAnEarlierReleaseIsStoredAgainAsItWas(t *testing.T) {
	w, a, _ := withAdapter(t)
	w.call(a.Replica, "add", `{"title":"Visa"}`)
	a.roles = []string{"read"}
	w.sync(a)
	before, after, found := strings.Cut(a.Records["refused/1"], `,"lost":{"title":"Visa"}`)
	a.Records["refused/1"] = before + after
	restart(a.Replica)
	w.call(a.Replica, "dismiss", `{"n":1}`)
	if got := a.Records["refused/1"]; !found || !strings.Contains(got, `"kept":"item","dismissed":true`) || strings.Contains(got, `"lost"`) {
		t.Fatalf("the record is now %s", got)
	}
}
