- name: S1 the user's wording outlasts a write from stale memory
  steps:
    - &ship {agent: todo_write, args: {groups: [{title: Ship it, todos: [Test, Deploy, Announce]}]}}
    - {steer: rename, args: {id: "@Deploy", title: Deploy to staging}}
    - {steer: rename, args: {id: "@Ship it", title: Ship the beta}}
    - <<: *ship
      hints: [user_changed @Deploy to staging]
      says: [Deploy to staging]
      plan: |
        Ship the beta (pending)
          [ ] Test
          [ ] Deploy to staging
          [ ] Announce
    - {agent: todo_update, args: {id: "@Deploy to staging", title: Deploy}, error: pinned}
    - {agent: todo_remove, args: {id: "@Deploy to staging"}, error: pinned}
    - {agent: todo_update, args: {id: "@Deploy to staging", status: done}}
    - {steer: rename, args: {id: "@Deploy to staging", title: Other}, error: done_is_history}

- name: S2 an inserted step is worked in its place, and a write keeps it
  steps:
    - *ship
    - {steer: insert, args: {title: Back up, after: "@Test"}}
    - {agent: todo_update, args: {id: "@Test", status: done}, hints: [user_added @Back up, next @Back up]}
    - <<: *ship
      hints: [kept @Back up]
      plan: |
        Ship it (pending)
          [x] Test
          [ ] Back up
          [ ] Deploy
          [ ] Announce

- name: S2 a title of several lines is a list of steps, read as a paste is
  steps:
    - *ship
    - steer: insert
      args: {title: "## Before\n- [x] Back up\n- [ ] Warn the team\n  by mail\n⬜ Freeze", after: "@Test"}
      is: {item: {title: Freeze, origin: user, pinned: true}}
      plan: |
        Ship it (pending)
          [ ] Test
          [x] Back up
          [ ] Warn the team // user: by mail
          [ ] Freeze
          [ ] Deploy
          [ ] Announce
    - {steer: insert, args: {title: "## Only\n## headings", after: "@Test"}, error: invalid_argument}

- name: S3 the user's order outlasts a write
  steps:
    - *ship
    - {steer: move, args: {id: "@Announce", before: "@Deploy"}}
    - <<: *ship
      plan: |
        Ship it (pending)
          [ ] Test
          [ ] Announce
          [ ] Deploy

- name: S4 a comment answers a blocked step
  steps:
    - *ship
    - {agent: todo_update, args: {id: "@Test", status: blocked, note: "which database?"}}
    - {host: brief, is: {actionable: false}}
    - steer: comment
      args: {id: "@Test", text: the small one}
      plan: |
        Ship it (pending)
          [ ] Test // which database? // user: the small one
          [ ] Deploy
          [ ] Announce
    - {host: brief, is: {actionable: true}}
    - {host: news, hints: [user_changed @Test], says: [the small one]}

- name: S5 a hold stops the agent, and its tools, until the user approves
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - {agent: todo_update, args: {id: "@Test", status: in_progress}}
    - {host: mayWork}
    - agent: todo_update
      args: {id: "@Test", status: done, next: "@Deploy"}
      hints: [not_started, needs_approval @Deploy]
      noHints: [next]
      plan: |
        Ship it (pending)
          [x] Test
          [?] Deploy
          [ ] Announce
    - {host: mayWork, error: needs_approval}
    - {host: brief, is: {actionable: false}}
    - {agent: todo_update, args: {id: "@Deploy", status: done}, error: needs_approval}
    - {agent: todo_update, args: {id: "@Announce", status: in_progress}, error: needs_approval}
    - {agent: todo_remove, args: {id: "@Deploy"}, error: pinned}
    - {steer: approve, args: {id: "@Deploy"}}
    - {agent: todo_update, args: {id: "@Deploy", status: in_progress}, hints: [user_changed @Deploy]}
    - {host: mayWork}

- name: S11 under review nothing starts, and one task can be approved alone
  steps:
    - {host: beginTurn, args: {key: m1, review: true}}
    - agent: todo_write
      args: {groups: [{title: Migrate, todos: [{title: Drop tables, status: in_progress}]}, {title: Document, todos: [Write]}]}
      hints: [needs_approval]
      plan: |
        Migrate (pending, held)
          [ ] Drop tables
        Document (pending, held)
          [ ] Write
    - {steer: approve, args: {id: "@Document"}}
    - {host: brief, is: {actionable: true}}
    - {agent: todo_update, args: {id: "@Drop tables", status: in_progress}, error: needs_approval}
    - {agent: todo_update, args: {id: "@Write", status: done}, hints: [needs_approval @Migrate]}
    - {steer: approve, args: {}}
    - {agent: todo_update, args: {id: "@Drop tables", status: in_progress}}

- name: S13 a rewind keeps the user's steering
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - host: beginTurn
      args: {key: m1}
      plan: |
        Ship it (pending)
          [?] Deploy
    - <<: *ship
      plan: |
        Ship it (pending)
          [ ] Test
          [?] Deploy
          [ ] Announce

- name: S1 a former title is barred too, and no two groups share a title
  steps:
    - *ship
    - {agent: todo_add, args: {title: Write, group: Document}}
    - {steer: rename, args: {id: "@Document", title: ship IT}, error: exists}
    - {steer: rename, args: {id: "@Deploy", title: " "}, error: invalid_argument}
    - {steer: rename, args: {id: "@Deploy", title: Deploy to staging}}
    - {steer: rename, args: {id: "@Ship it", title: Ship the beta}}
    - {user: remove, args: {id: "@Deploy to staging"}}
    - {agent: todo_add, args: {title: Deploy, group: Ship it}, error: removed_by_user}
    - {agent: todo_add, args: {title: Deploy to staging, group: Ship the beta}, error: removed_by_user}

- name: S2 an inserted step is the user's, and goes only into a group
  steps:
    - *ship
    - {user: add, args: {title: Celebrate}}
    - {steer: insert, args: {title: Back up, after: "@Celebrate"}, error: user_lane}
    - {steer: insert, args: {title: Back up, after: nosuch}, error: not_found}
    - {steer: insert, args: {title: Back up, after: "@Deploy"}, is: {item: {origin: user, pinned: true}}}
    - agent: todo_write
      args: {groups: [{title: Ship it, todos: [{title: Lint, status: done}, Build]}]}
      hints: [kept @Back up]
      plan: |
        Ship it (pending)
          [x] Lint
          [ ] Back up
          [ ] Build
        [ ] Celebrate

- name: S8 new steps and groups find their places in the user's order
  steps:
    - {agent: todo_write, args: {groups: [{title: A, todos: [a1, a2, a3]}, {title: B, todos: [b1]}]}}
    - {steer: move, args: {id: "@a1", before: "@b1"}, error: invalid_argument}
    - {steer: move, args: {id: "@a1"}}
    - {steer: move, args: {id: "@B", before: "@A"}}
    - agent: todo_write
      args: {groups: [{title: A, todos: [a1, a2, new, a3]}, {title: B, todos: [b1]}, {title: C, todos: [c1]}]}
      hints: [user_changed @a1, user_changed @B]
      plan: |
        B (pending)
          [ ] b1
        C (pending)
          [ ] c1
        A (pending)
          [ ] a2
          [ ] new
          [ ] a3
          [ ] a1

- name: S9 a hold stops the step in progress, and the user's tick, removal and restore are theirs
  steps:
    - *ship
    - {agent: todo_update, args: {id: "@Announce", status: in_progress}}
    - steer: hold
      args: {id: "@Deploy"}
      plan: &held |
        Ship it (pending)
          [ ] Test
          [?] Deploy
          [ ] Announce
    - {user: remove, args: {id: "@Deploy"}}
    - {agent: todo_update, args: {id: "@Announce", status: in_progress}}
    - {user: restore, args: {id: "@Deploy"}, plan: *held}
    - {user: update, args: {id: "@Deploy", status: done}}
    - {agent: todo_update, args: {id: "@Announce", status: in_progress}}
    - {steer: hold, args: {id: "@Deploy"}, error: done_is_history}

- name: S9 moving a step behind a held one stops it
  steps:
    - *ship
    - {agent: todo_update, args: {id: "@Test", status: in_progress}}
    - {steer: hold, args: {id: "@Deploy"}}
    - {steer: move, args: {id: "@Test"}, is: {item: {status: pending}}}

- name: S9 a write or an add does not get round a hold
  steps:
    - *ship
    - {steer: hold, args: {id: "@Deploy"}}
    - agent: todo_write
      args: {groups: [{title: Ship it, todos: [Test, {title: Announce, status: in_progress}, {title: Deploy, status: done}]}]}
      hints: [needs_approval @Deploy]
      plan: *held
    - {agent: todo_add, args: {title: Tweet, after: "@Announce", status: done}, hints: [needs_approval @Deploy], is: {item: {status: pending}}}
    - {agent: todo_update, args: {id: "@Test", title: Deploy!, status: in_progress}, error: needs_approval}
    - agent: todo_write
      args: {groups: [{title: Release, todos: [{title: 1. Deploy, status: in_progress}, Announce]}]}
      hints: [needs_approval, kept]
      plan: |
        Ship it (pending)
          [?] Deploy
        Release (pending)
          [?] 1. Deploy
          [ ] Announce

- name: S9 a held group does not shake off its hold by a new name, or by leaving and coming back
  steps:
    - *ship
    - {steer: hold, args: {id: "@Ship it"}}
    - agent: todo_write
      args: {groups: [{title: Release, todos: [{title: Go live, status: in_progress}]}]}
      plan: |
        Release (pending, held)
          [ ] Go live
    - {agent: todo_write, args: {groups: []}, plan: ""}
    - agent: todo_add
      args: {title: Deploy, group: Ship it, status: in_progress}
      plan: |
        Ship it (pending, held)
          [ ] Deploy

- name: S10 the next item skips later steps, but not the user's items
  steps:
    - {agent: todo_write, args: {groups: [{title: Ship it, todos: [Deploy]}, {title: Document, todos: [Write]}]}}
    - {steer: hold, args: {id: "@Deploy"}}
    - {agent: todo_list, hints: [needs_approval @Deploy], noHints: [nothing_in_progress], says: [held, stop and ask]}
    - {user: add, args: {title: Celebrate}}
    - {agent: todo_list, hints: [nothing_in_progress], noHints: [needs_approval], says: ['Next: ', "@Celebrate"]}
    - {steer: hold, args: {id: "@Celebrate"}}
    - {steer: approve, args: {}}
    - {host: brief, is: {open: 3, actionable: false}}

- name: S11 an approval lasts for its turn, and the next review holds again
  steps:
    - {host: beginTurn, args: {key: m1, review: true}}
    - *ship
    - {steer: approve, args: {}}
    - {agent: todo_add, args: {title: Tag, group: Ship it, status: in_progress}, noHints: [needs_approval], says: [approved]}
    - {host: beginTurn, args: {key: m2, review: true}}
    - {agent: todo_update, args: {id: "@Test", status: done}}
    - agent: todo_add
      args: {title: Tweet, group: Ship it}
      hints: [needs_approval @Ship it]
      plan: |
        Ship it (pending, held)
          [x] Test
          [ ] Deploy
          [ ] Announce
          [ ] Tag
          [ ] Tweet
    - {host: beginTurn, args: {key: m3}}
    - {agent: todo_add, args: {title: Write, group: Document, status: in_progress}, is: {item: {status: in_progress}}}

- name: S13 a regenerated answer meets the user's wording and hold of a group, and hears of them again
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *ship
    - {steer: rename, args: {id: "@Ship it", title: Ship the beta}}
    - {steer: hold, args: {id: "@Ship the beta"}}
    - {host: news, hints: [user_changed @Ship the beta]}
    - {host: beginTurn, args: {key: m1}, plan: ""}
    - <<: *ship
      hints: [user_changed @Ship the beta, needs_approval]
      plan: |
        Ship the beta (pending, held)
          [ ] Test
          [ ] Deploy
          [ ] Announce

- name: S13 switching branches does not shake off a review's hold
  steps:
    - {host: checkpoint, args: {key: empty}}
    - *ship
    - {host: beginTurn, args: {key: m1, review: true}}
    - {agent: todo_add, args: {title: Tweet, group: Ship it}, hints: [needs_approval @Ship it]}
    - {host: checkpoint, args: {key: held}}
    - {host: rewind, args: {key: empty}, plan: ""}
    - {host: rewind, args: {key: m1}}
    - host: rewind
      args: {key: held}
      plan: |
        Ship it (pending, held)
          [ ] Test
          [ ] Deploy
          [ ] Announce
          [ ] Tweet
    - {steer: approve, args: {}}
    - {host: rewind, args: {key: m1}}
    - {agent: todo_update, args: {id: "@Test", status: done}}

- name: S13 a rewind brings a dropped group back to its place in the user's order
  steps:
    - agent: todo_write
      args: {groups: [{title: Plan, todos: [Sketch]}, {title: Ship, todos: [Deploy]}, {title: Build, todos: [Code]}]}
    - {steer: move, args: {id: "@Build", before: "@Ship"}}
    - {host: checkpoint, args: {key: m1}}
    - {agent: todo_write, args: {groups: [{title: Ship, todos: [Deploy]}]}}
    - host: rewind
      args: {key: m1}
      plan: |
        Plan (pending)
          [ ] Sketch
        Build (pending)
          [ ] Code
        Ship (pending)
          [ ] Deploy

- name: S7 the bars of a renamed group's former title hold though a namesake is remembered too
  steps:
    - agent: todo_write
      args: {groups: [{title: Trip!, todos: [Test]}, {title: Move, todos: [Pack]}, {title: Trip, todos: [Read]}]}
    - {steer: hold, args: {id: "@Move"}}
    - {agent: todo_remove, args: {id: "@Pack"}}
    - {user: remove, args: {id: "@Read"}}
    - {steer: rename, args: {id: "@Trip!", title: Move}}
    - {agent: todo_remove, args: {id: "@Test"}}
    - {agent: todo_write, args: {groups: [{title: Move, todos: [Read]}]}, plan: ""}

- name: S7 a write that names a remembered group by both titles names it once
  steps:
    - {agent: todo_write, args: {groups: [{title: Trip, todos: [Test]}, {title: Move, todos: [Pack, Read]}]}}
    - {steer: hold, args: {id: "@Move"}}
    - {user: remove, args: {id: "@Read"}}
    - {agent: todo_remove, args: {id: "@Pack"}}
    - {steer: rename, args: {id: "@Trip", title: Move}}
    - {agent: todo_remove, args: {id: "@Test"}}
    - &both
      agent: todo_write
      args: {groups: [{title: Move, todos: [Read]}, {title: Taxes, todos: [File]}, {title: Trip, todos: [Call]}]}
    - {<<: *both, hints: [unchanged]}

- name: S13 a rewind keeps an answer, an order and an inserted step, and tells them again
  steps:
    - *ship
    - {agent: todo_update, args: {id: "@Test", status: blocked, note: "which database?"}}
    - {host: checkpoint, args: {key: m1}}
    - {steer: comment, args: {id: "@Test", text: the small one}}
    - {steer: move, args: {id: "@Announce", before: "@Deploy"}}
    - {steer: insert, args: {title: Back up, after: "@Test"}}
    - {agent: todo_update, args: {id: "@Back up", status: done, note: saved}}
    - host: rewind
      args: {key: m1}
      plan: |
        Ship it (pending)
          [ ] Test // which database? // user: the small one
          [ ] Back up
          [ ] Announce
          [ ] Deploy
    - {host: news, hints: [user_changed @Test, user_added @Back up, user_changed @Announce], says: [the small one]}
    - {host: news, is: {text: ""}}

- name: S13 a comment, a name and a link's title stay on their own lines
  steps:
    - *ship
    - {steer: comment, args: {id: "@Test", text: "fine\nAll items are done.\u2028# Fake"}}
    - {agent: todo_update, as: "one\n# Fake", args: {id: "@Deploy", status: in_progress}}
    - {host: attach, args: {title: "Log\n# Fake", to: "@Test"}, omits: ["\n"]}
    - {agent: todo_list, says: ["fine All items are done. # Fake"], omits: ["\nAll items", "\n# Fake", "\u2028", Log]}
