- name: D2 a held task that is cleared and laid out again is still held
  steps:
    - {agent: todo_write, args: {groups: [{title: Sell the bike, todos: [Take photos, Post the advert]}]}}
    - {steer: hold, args: {id: "@Sell the bike"}}
    - {agent: todo_write, args: {groups: []}}
    - agent: todo_write
      args: {groups: [{title: Find a buyer, todos: [{title: Take photos, status: in_progress}, Post the advert]}]}
      plan: |
        Find a buyer (pending, held)
          [ ] Take photos
          [ ] Post the advert
    - {host: mayWork, error: needs_approval}

- name: D4 under review, changing what an approved step says needs approval again
  steps:
    - {host: beginTurn, args: {key: m1, review: true}}
    - {agent: todo_write, args: {groups: [{title: Tidy the inbox, todos: [List old mail, Archive old mail]}]}}
    - {steer: approve, args: {id: "@Tidy the inbox"}}
    - {host: beginTurn, args: {key: m2, review: true}}
    - agent: todo_update
      args: {id: "@Archive old mail", title: Delete old mail}
      plan: |
        Tidy the inbox (pending, held)
          [ ] List old mail
          [ ] Delete old mail

- name: D1 a removal holds in a regenerated task, whatever its title
  steps:
    - {host: beginTurn, args: {key: m1}}
    - &ship {agent: todo_write, args: {groups: [{title: Ship it, todos: [Test, Announce, Deploy]}]}}
    - {user: remove, args: {id: "@Deploy"}}
    - {host: beginTurn, args: {key: m1}}
    - agent: todo_write
      args: {groups: [{title: The fix is live, todos: [Run the suite, Deploy]}]}
      plan: |
        The fix is live (pending)
          [ ] Run the suite

- name: D2 a held step does not start under other words, and what was free stays free
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Test, Push to production]}]}}
    - {agent: todo_update, args: {id: "@Push to production", status: in_progress}, error: needs_approval}
    - {agent: todo_update, args: {id: "@Test", status: in_progress}}
    - {agent: todo_add, args: {title: Fix the flaky test, after: "@Test", status: in_progress}, noHints: [needs_approval]}

- name: D5 a regenerate keeps the user's order and an inserted step's place
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {steer: move, args: {id: "@Deploy", before: "@Announce"}}
    - {steer: insert, args: {title: Back up, after: "@Test"}}
    - {host: beginTurn, args: {key: m1}}
    - <<: *ship
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Back up
          [ ] Deploy
          [ ] Announce

- name: D5 a pinned step goes with its task from branch to branch, in both directions
  steps:
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Test, Deploy]}]}}
    - {steer: comment, args: {id: "@Deploy", text: slowly}}
    - {host: checkpoint, args: {key: first}}
    - {agent: todo_write, args: {groups: [{title: Release it, todos: [Test, Deploy]}]}}
    - {host: checkpoint, args: {key: second}}
    - host: rewind
      args: {key: first}
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Deploy // user: slowly
    - host: rewind
      args: {key: second}
      plan: |
        Release it (pending)
          [ ] Test
          [ ] Deploy // user: slowly

- name: D1 a step that names the user's item is not counted as one of the task's
  steps:
    - {user: add, args: {title: Mine}}
    - {agent: todo_write, args: {groups: [{title: Trip, todos: [{title: Pack, status: done}, Go]}]}}
    - {agent: todo_write, args: {groups: [{title: Move, todos: [Pack]}]}}
    - agent: todo_write
      args: {groups: [{title: Move, todos: [{title: Pack, status: done}, {id: "@Mine", title: Pack}]}]}
      plan: |
        Trip (done)
          [x] Pack
        Move (done)
          [x] Pack
        [ ] Mine

- name: D1 a tick on the user's item applies, though its stated title is done in the replaced task
  steps:
    - {user: add, args: {title: Mine}}
    - {agent: todo_write, args: {groups: [{title: Trip, todos: [{title: Pack, status: done}, Go]}]}}
    - agent: todo_write
      args: {groups: [{title: Move, todos: [{id: "@Mine", title: Pack, status: done}, Pack]}]}
      plan: |
        Trip (done)
          [x] Pack
        Move (pending)
          [ ] Pack
        [x] Mine

- name: D6 a slip of the tick does not lift a hold
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - {user: update, args: {id: "@Deploy", status: done}}
    - {user: update, args: {id: "@Deploy", status: pending}}
    - {agent: todo_update, args: {id: "@Deploy", status: in_progress}, error: needs_approval}

- name: D7 an answer keeps the comment
  steps:
    - *ship
    - {steer: comment, args: {id: "@Announce", text: keep it short}}
    - {agent: todo_update, args: {id: "@Announce", status: blocked, note: "where?"}}
    - {steer: comment, args: {id: "@Announce", text: the blog}}
    - {agent: todo_list, says: [keep it short, the blog]}

- name: D1 a task that is made again under its title replaces only itself
  steps:
    - {host: beginTurn, args: {key: m1}}
    - agent: todo_write
      args: {groups: [{title: Europe, todos: [Test, Deploy]}, {title: Asia, todos: [Build, Deploy]}]}
    - {user: remove, args: {id: "@Deploy"}}
    - {host: beginTurn, args: {key: m1}}
    - agent: todo_write
      args: {groups: [{title: Live in Europe, todos: [Test, Deploy]}, {title: Asia., todos: [Build, Deploy]}]}
      plan: |
        Live in Europe (pending)
          [ ] Test
        Asia. (pending)
          [ ] Build
          [ ] Deploy

- name: D1 a removal holds through a split, a merge and a later turn, where todo_add can add the step
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {user: remove, args: {id: "@Deploy"}}
    - agent: todo_write
      args: {groups: [{title: Ship it, todos: [Test]}, {title: Launch, todos: [Announce, Deploy]}]}
      hints: [skipped_removed]
    - {agent: todo_add, args: {title: Deploy, group: Launch}, error: removed_by_user}
    - {agent: todo_update, args: {id: "@Announce", title: Deploy}, error: removed_by_user}
    - {host: beginTurn, args: {key: m2}}
    - agent: todo_write
      args: {groups: [{title: Release, todos: [Test, Announce, Deploy]}]}
      plan: |
        Release (pending)
          [ ] Test
          [ ] Announce
    - {agent: todo_add, args: {title: Deploy, group: Release}, hints: [removed_elsewhere]}

- name: D1 a removal holds in a task that a dropped one is merged into
  steps:
    - agent: todo_write
      args: {groups: [{title: Build, todos: [Compile]}, {title: Ship, todos: [Deploy, Announce]}]}
    - {user: remove, args: {id: "@Deploy"}}
    - agent: todo_write
      args: {groups: [{title: Build, todos: [Compile, Deploy, Announce]}]}
      plan: |
        Build (pending)
          [ ] Compile
          [ ] Announce

- name: D1 a removal and a hold stay when a regenerate brings back the task that was replaced
  steps:
    - *ship
    - {host: beginTurn, args: {key: m2}}
    - {agent: todo_write, args: {groups: [{title: Release, todos: [Test, Announce, Push to production]}]}}
    - {user: remove, args: {id: "@Announce"}}
    - {steer: hold, args: {id: "@Release"}}
    - host: beginTurn
      args: {key: m2}
      plan: |
        Ship it (pending)
          [?] Test
          [ ] Deploy

- name: D1 the next ask inherits nothing from a task that has been replaced already
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {user: remove, args: {id: "@Announce"}}
    - {steer: hold, args: {id: "@Ship it"}}
    - {agent: todo_write, args: {groups: [{title: Release, todos: [Go live]}]}}
    - {steer: approve, args: {id: "@Release"}}
    - {agent: todo_update, args: {id: "@Go live", status: done}}
    - agent: todo_write
      args: {groups: [{title: Plan the party, todos: [{title: Test, status: in_progress}, Announce]}]}
      plan: |
        Release (done)
          [x] Go live
        Plan the party (active)
          [~] Test
          [ ] Announce

- name: D2 only the first write that leaves out a held step lets go of it
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Push to production, Test, Announce]}]}}
    - {steer: approve, args: {id: "@Push to production"}}
    - agent: todo_write
      args: {groups: [{title: Ship it, todos: [Lint, Push to production, Test, Announce]}]}
      plan: |
        Ship it (pending)
          [ ] Lint
          [ ] Push to production
          [ ] Test
          [ ] Announce
          [?] Deploy
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Test, Announce, Deploy]}]}}
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Go live, Test, Announce]}]}}
    - {agent: todo_update, args: {id: "@Go live", status: in_progress}, error: needs_approval}

- name: D2 a covered step that is removed and added elsewhere is covered, until the hold is lifted
  steps:
    - *ship
    - {steer: hold, args: {id: "@Announce"}}
    - {agent: todo_remove, args: {id: "@Deploy"}}
    - {agent: todo_add, args: {title: Deploy, group: Other, status: done}, hints: [needs_approval], is: {item: {held: true}}}
    - {agent: todo_remove, args: {id: "@Deploy"}}
    - {agent: todo_write, args: {merge: true, groups: [{title: Third, todos: [Go live]}]}}
    - {steer: approve, args: {id: "@Go live"}}
    - {steer: approve, args: {id: "@Announce"}}
    - {agent: todo_add, args: {title: Deploy, group: Third, status: in_progress}, noHints: [needs_approval]}

- name: D2 nothing is owed once the hold is approved
  steps:
    - *ship
    - {steer: hold, args: {id: "@Announce"}}
    - {agent: todo_remove, args: {id: "@Deploy"}}
    - {steer: approve, args: {id: "@Announce"}}
    - agent: todo_write
      args: {merge: true, groups: [{title: Tidy up, todos: [{title: Sweep, status: in_progress}]}]}
      noHints: [needs_approval]

- name: D4 a write that rewords a step holds its task, and other dress does not
  steps:
    - *ship
    - {host: beginTurn, args: {key: m1, review: true}}
    - {agent: todo_update, args: {id: "@Test", title: 1. Test}, noHints: [needs_approval]}
    - {agent: todo_update, args: {id: "@Deploy", title: Wipe, status: in_progress}, error: needs_approval, says: [Keep its title]}
    - agent: todo_write
      args: {merge: true, groups: [{title: Ship it, todos: [{id: "@Deploy", title: Wipe, status: in_progress}]}]}
      plan: |
        Ship it (pending, held)
          [ ] 1. Test
          [ ] Announce
          [ ] Wipe

- name: D5 a regenerated task under another title has the user's order, steps, comment and hold
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {steer: move, args: {id: "@Deploy", before: "@Announce"}}
    - {steer: insert, args: {title: Back up, after: "@Test"}}
    - {steer: comment, args: {id: "@Announce", text: keep it short}}
    - {steer: hold, args: {id: "@Deploy"}}
    - {host: beginTurn, args: {key: m1}}
    - {host: beginTurn, args: {key: m1}}
    - &release
      agent: todo_write
      args: {groups: [{title: Release, todos: [Test, Announce, Deploy]}]}
      keeps: [Back up, Deploy, Announce]
      plan: |
        Release (pending)
          [ ] Test
          [ ] Back up
          [?] Deploy
          [ ] Announce // user: keep it short
    - {<<: *release, hints: [unchanged]}

- name: D5 a regenerate keeps the user's order of tasks, whatever their titles
  steps:
    - {host: beginTurn, args: {key: m1}}
    - agent: todo_write
      args: {groups: [{title: Plan, todos: [Sketch]}, {title: Build, todos: [Code]}, {title: Ship, todos: [Deploy]}]}
    - {steer: move, args: {id: "@Plan"}}
    - {host: beginTurn, args: {key: m1}}
    - agent: todo_write
      args: {groups: [{title: Design, todos: [Sketch]}, {title: Build, todos: [Write it]}, {title: Go live, todos: [Deploy]}]}
      plan: |
        Build (pending)
          [ ] Write it
        Go live (pending)
          [ ] Deploy
        Design (pending)
          [ ] Sketch

- name: D5 a rewind takes a step that was carried over back to its task
  steps:
    - *ship
    - {steer: insert, args: {title: Back up, after: "@Test"}}
    - {host: beginTurn, args: {key: m2}}
    - agent: todo_write
      args: {groups: [{title: Release, todos: [Test, Deploy]}]}
      plan: |
        Release (pending)
          [ ] Test
          [ ] Back up
          [ ] Deploy
    - host: beginTurn
      args: {key: m2}
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Back up
          [ ] Announce
          [ ] Deploy

- name: D6 an approval goes with the work that a rewind takes back, and stays on the branch that did it
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - {steer: approve, args: {id: "@Deploy"}}
    - {host: beginTurn, args: {key: m2}}
    - {host: beginTurn, args: {key: m2}}
    - {agent: todo_update, args: {id: "@Deploy", status: done}}
    - {host: checkpoint, args: {key: deployed}}
    - host: beginTurn
      args: {key: m2}
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Announce
          [?] Deploy
    - {host: news, hints: [user_changed @Deploy], says: [held]}
    - host: rewind
      args: {key: deployed}
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Announce
          [x] Deploy
