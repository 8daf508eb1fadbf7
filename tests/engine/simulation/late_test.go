package simulation_test

import "testing"

// An edit is made offline, and the agent then changes the plan. Each case has the plan and the refusals once the
// edit has arrived. A step of a case is a command and its arguments.
func TestALateEditHasItsEffectOrIsListed(t *testing.T) {
	const ship = `{"groups":[{"title":"Ship","todos":["Test","Sign off","Deploy"]}]}`
	regenerate, review := [2]string{"beginTurn", `{"key":"m1"}`}, [2]string{"beginReview", `{"key":"m2"}`}
	write := func(groups string) [2]string { return [2]string{"todo_write", `{"groups":[` + groups + `]}`} }
	retitled := write(`{"title":"Release","todos":["Test","Sign off","Deploy"]}`)
	holdStep, holdTask := [2]string{"steerHold", `{"id":"@Sign off"}`}, [2]string{"steerHold", `{"id":"@Ship"}`}
	approveStep, approveAll := [2]string{"steerApprove", `{"id":"@Sign off"}`}, [2]string{"steerApprove", `{}`}
	type steps = [][2]string
	for name, test := range map[string]struct {
		// before and after run on the server, with the device in step and once it is again.
		before, offline, meanwhile, after steps
		want                              string
		refused                           []string
	}{
		"clearing leaves a task that has got an open step": {
			before:  steps{write(`{"title":"Ship","todos":[{"title":"Test","status":"done"}]},{"title":"Tidy","todos":[{"title":"Sweep","status":"done"}]}`)},
			offline: steps{{"clearFinished", ""}}, meanwhile: steps{{"todo_add", `{"title":"Deploy","group":"Ship"}`}},
			want: "Ship (pending)\n  [x] Test\n  [ ] Deploy",
		},
		"clearing leaves what has been reopened": {
			before:  steps{write(""), {"add", `{"title":"Call"}`}, {"update", `{"id":"@Call","status":"done"}`}},
			offline: steps{{"clearFinished", ""}}, meanwhile: steps{{"update", `{"id":"@Call","status":"pending"}`}},
			want: "[ ] Call",
		},
		"a task's hold reaches its replacement": {
			offline: steps{holdTask}, meanwhile: steps{retitled},
			want: "Release (pending, held)\n  [ ] Test\n  [ ] Sign off\n  [ ] Deploy",
		},
		"a step's hold covers what has been moved ahead of it": {
			offline: steps{holdStep}, meanwhile: steps{write(`{"title":"Ship","todos":["Test","Deploy","Sign off"]}`)},
			want: "Ship (pending)\n  [ ] Test\n  [?] Deploy\n  [?] Sign off",
		},
		"a step's hold covers what has been reworded": {
			offline: steps{holdStep}, meanwhile: steps{regenerate, write(`{"title":"Release","todos":["Test","Go live","Sign off"]}`)},
			want: "Release (pending)\n  [ ] Test\n  [?] Go live\n  [?] Sign off",
		},
		"a step's hold leaves free what was simply added": {
			offline: steps{holdStep}, meanwhile: steps{{"todo_add", `{"title":"Lint","after":"@Test"}`}},
			want: "Ship (pending)\n  [ ] Test\n  [ ] Lint\n  [?] Sign off\n  [ ] Deploy",
		},
		"edits between a regenerate and its write": {
			offline: steps{holdStep, {"steerInsert", `{"title":"Back up","after":"@Test"}`}}, meanwhile: steps{regenerate},
			after: steps{write(`{"title":"Release","todos":["Deploy","Test","Sign off"]}`)},
			want:  "Release (pending)\n  [ ] Test\n  [ ] Back up\n  [?] Sign off\n  [ ] Deploy",
		},
		"a removal reaches both halves of a split": {
			offline:   steps{{"remove", `{"id":"@Deploy"}`}},
			meanwhile: steps{write(`{"title":"Check","todos":["Test"]},{"title":"Launch","todos":["Sign off","Deploy"]}`)},
			after:     steps{write(`{"title":"Check","todos":["Test","Deploy"]},{"title":"Launch","todos":["Sign off","Deploy"]}`)},
			want:      "Check (pending)\n  [ ] Test\nLaunch (pending)\n  [ ] Sign off",
		},
		"a removal bars the wording that was seen": {
			offline: steps{{"remove", `{"id":"@Deploy"}`}}, meanwhile: steps{{"todo_update", `{"id":"@Deploy","title":"Go live"}`}},
			after: steps{{"todo_write", ship}}, want: "Ship (pending)\n  [ ] Test\n  [ ] Sign off",
		},
		"a removal of what has been done since is listed": {
			offline: steps{{"remove", `{"id":"@Deploy"}`}}, meanwhile: steps{retitled, {"todo_update", `{"id":"@Deploy","status":"done"}`}},
			want: "Release (pending)\n  [ ] Test\n  [ ] Sign off\n  [x] Deploy", refused: []string{"done_is_history Deploy"},
		},
		"removing a held step frees only what was seen": {
			before: steps{holdStep}, offline: steps{{"remove", `{"id":"@Sign off"}`}},
			meanwhile: steps{{"todo_add", `{"title":"Wipe","after":"@Deploy"}`}},
			want:      "Ship (pending)\n  [ ] Test\n  [ ] Deploy\n  [?] Wipe",
		},
		"a move, a comment and a new step reach the replacement": {
			offline: steps{
				{"steerMove", `{"id":"@Deploy","before":"@Sign off"}`}, {"steerComment", `{"id":"@Test","text":"Twice"}`},
				{"steerInsert", `{"title":"Back up","after":"@Test"}`},
			},
			meanwhile: steps{retitled},
			want:      "Release (pending)\n  [ ] Test // user: Twice\n  [ ] Back up\n  [ ] Deploy\n  [ ] Sign off",
		},
		"a move beside a step that is gone is listed": {
			offline: steps{{"steerMove", `{"id":"@Deploy","before":"@Test"}`}}, meanwhile: steps{{"todo_remove", `{"id":"@Test"}`}},
			want: "Ship (pending)\n  [ ] Sign off\n  [ ] Deploy", refused: []string{"plan_changed Deploy"},
		},
		"a task's move reaches its replacement": {
			before: steps{{"todo_add", `{"title":"Sweep","group":"Tidy"}`}}, offline: steps{{"steerMove", `{"id":"@Tidy","before":"@Ship"}`}},
			meanwhile: steps{write(`{"title":"Release","todos":["Test"]},{"title":"Tidy","todos":["Sweep"]}`)},
			want:      "Tidy (pending)\n  [ ] Sweep\nRelease (pending)\n  [ ] Test",
		},
		"an approval applies while the agent only goes on": {
			before: steps{holdStep}, offline: steps{approveStep},
			meanwhile: steps{{"todo_update", `{"id":"@Test","status":"done"}`}, {"todo_remove", `{"id":"@Deploy"}`}},
			want:      "Ship (pending)\n  [x] Test\n  [ ] Sign off",
		},
		"a hold and its approval cancel out": {
			offline: steps{holdStep, approveStep}, meanwhile: steps{retitled},
			want: "Release (pending)\n  [ ] Test\n  [ ] Sign off\n  [ ] Deploy",
		},
		"an approval does not free a new wording": {
			before: steps{holdStep}, offline: steps{approveStep}, meanwhile: steps{{"todo_update", `{"id":"@Deploy","title":"Wipe"}`}},
			want: "Ship (pending)\n  [ ] Test\n  [?] Sign off\n  [ ] Wipe", refused: []string{"plan_changed Sign off"},
		},
		"an approval does not free a new step": {
			before: steps{holdTask}, offline: steps{approveAll}, meanwhile: steps{review, {"todo_add", `{"title":"Wipe","group":"Ship"}`}},
			want: "Ship (pending, held)\n  [ ] Test\n  [ ] Sign off\n  [ ] Deploy\n  [ ] Wipe", refused: []string{"plan_changed Ship"},
		},
		"an approval does not lift a newer hold": {
			before: steps{holdStep}, offline: steps{approveStep}, meanwhile: steps{approveStep, holdStep},
			want: "Ship (pending)\n  [ ] Test\n  [?] Sign off\n  [ ] Deploy", refused: []string{"plan_changed Sign off"},
		},
		"an approval does not pass to a replacement": {
			before: steps{holdTask}, offline: steps{approveAll}, meanwhile: steps{write(`{"title":"Release","todos":["Wipe"]}`)},
			want: "Release (pending, held)\n  [ ] Wipe", refused: []string{"plan_changed Ship"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 1, 1)
			a := w.devices[0]
			onServer := func(all steps) {
				for _, step := range all {
					w.call(w.server, step[0], step[1])
				}
			}
			onServer(append(steps{regenerate, {"todo_write", ship}}, test.before...))
			w.sync(a)
			a.disconnect()
			for _, step := range test.offline {
				w.call(a.Replica, step[0], step[1])
			}
			onServer(test.meanwhile)
			w.sync(a)
			onServer(test.after)
			w.sync(a)
			w.expect(test.want, a)
			w.expectRefused(a, test.refused...)
		})
	}
}
