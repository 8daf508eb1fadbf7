- name: G2 each agent has its own item in progress
  steps:
    - &study {agent: todo_write, args: {groups: [{title: Study, todos: [Prices, Laws, Summary]}]}}
    - &prices {agent: todo_update, as: one, args: {id: "@Prices", status: in_progress}}
    - agent: todo_update
      as: two
      args: {id: "@Laws", status: in_progress}
      noHints: [paused, out_of_order]
      plan: |
        Study (active)
          [~] Prices // by: one
          [~] Laws // by: two
          [ ] Summary
    - {agent: todo_update, as: two, args: {id: "@Prices", status: done}, error: taken}
    - {agent: todo_update, as: two, args: {id: "@Laws", status: done}, hints: [next @Summary]}
    - host: release
      as: one
      plan: |
        Study (pending)
          [ ] Prices
          [x] Laws // by: two
          [ ] Summary

- name: G4 a sub-agent's write leaves the lead's plan alone
  steps:
    - *study
    - agent: todo_write
      as: one
      args: {groups: [{title: Find prices, todos: [Search]}]}
      noHints: [replaced]
      plan: |
        Study (pending)
          [ ] Prices
          [ ] Laws
          [ ] Summary
        Find prices (pending)
          [ ] Search
    - {agent: todo_remove, as: one, args: {id: "@Laws"}, error: taken}

- name: G5 a sub-agent does not use up the lead's news
  steps:
    - *study
    - *prices
    - {user: add, args: {title: Check taxes}}
    - {steer: comment, args: {id: "@Prices", text: in euros}}
    - {agent: todo_list, as: one, hints: [user_changed @Prices], noHints: [user_added]}
    - {agent: todo_list, hints: [user_added @Check taxes, user_changed @Prices]}

- name: K1 a link goes to the step in progress, once, and a rewind takes it back
  steps:
    - *study
    - {host: attach, args: {title: Price list}, error: not_found}
    - {agent: todo_update, args: {id: "@Prices", status: in_progress}}
    - {host: checkpoint, args: {key: m1}}
    - &link {host: attach, args: {title: Price list, url: "https://example.com/prices"}}
    - <<: *link
      plan: |
        Study (active)
          [~] Prices // link: Price list
          [ ] Laws
          [ ] Summary
    - host: rewind
      args: {key: m1}
      plan: |
        Study (active)
          [~] Prices
          [ ] Laws
          [ ] Summary

- name: G1 a call id is one agent's, and turns are the lead's
  steps:
    - *study
    - {host: checkpoint, args: {key: m1}}
    - &taxes {agent: todo_add, callId: c1, args: {title: Taxes, group: Study}, noHints: [duplicate]}
    - {<<: *taxes, as: one, noHints: [], hints: [duplicate]}
    - {host: rewind, as: one, args: {key: m1}}
    - {host: beginTurn, as: one, args: {key: m1}}
    - {host: brief, is: {open: 5}}

- name: G3 the lead takes an item over, but not by repeating what it sees
  steps:
    - *study
    - *prices
    - agent: todo_write
      args: {groups: [{title: Study, todos: [{title: Prices, status: in_progress}, {title: Laws, status: in_progress}]}]}
      noHints: [not_started]
      plan: |
        Study (active)
          [~] Prices // by: one
          [~] Laws
    - {agent: todo_update, as: one, args: {id: "@Laws", note: mine}, error: taken}
    - {agent: todo_update, args: {id: "@Laws", status: done, next: "@Prices"}, hints: [not_started @Prices], noHints: [next, all_done]}
    - agent: todo_update
      args: {id: "@Prices", note: I will do it}
      plan: |
        Study (active)
          [~] Prices // I will do it
          [x] Laws
    - {agent: todo_update, as: one, args: {id: "@Prices", status: done}, error: taken}

- name: G4 no write drops another's work in progress, and a sub-agent rewrites only its own
  steps:
    - *study
    - {agent: todo_write, as: one, args: {groups: [{title: Find prices, todos: [{title: Search, status: in_progress}, Compare]}]}}
    - {agent: todo_write, as: two, args: {groups: [{title: Find prices, todos: [{title: Search, status: done}, Ask]}]}, hints: [not_started @Search]}
    - agent: todo_write
      as: one
      args: {groups: [{title: Find prices, todos: [Search]}, {title: Study, todos: [Summary, Print]}]}
      hints: [replaced]
      plan: |
        Study (pending)
          [ ] Prices
          [ ] Laws
          [ ] Summary
          [ ] Print
        Find prices (active)
          [~] Search // by: one
          [ ] Ask
    - {agent: todo_remove, as: one, args: {id: "@Print"}}
    - agent: todo_write
      args: {groups: []}
      hints: [kept @Search]
      plan: |
        Find prices (active)
          [~] Search // by: one

- name: G5 a sub-agent hears that its step was removed, or stopped by a hold
  steps:
    - *study
    - {agent: todo_update, as: two, args: {id: "@Summary", status: in_progress}}
    - *prices
    - {user: remove, args: {id: "@Prices"}}
    - {steer: hold, args: {id: "@Laws"}}
    - {host: news, as: one, hints: [user_removed @Prices], noHints: [user_changed]}
    - {host: news, as: one, is: {text: ""}}
    - {host: mayWork, as: two, error: needs_approval}
    - {agent: todo_list, as: two, hints: [user_changed @Summary, needs_approval @Laws], noHints: [user_removed]}
    - {host: news, hints: [user_removed @Prices, user_changed @Laws]}

- name: K1 a done item takes links, and each agent's go to its own item
  steps:
    - *study
    - *prices
    - {agent: todo_update, args: {id: "@Laws", status: done}}
    - {host: attach, as: one, args: {title: Table}}
    - {host: attach, as: two, args: {title: Chart, to: "@Prices"}, error: taken}
    - {host: attach, args: {title: "", to: "@Laws"}, error: invalid_argument}
    - host: attach
      args: {title: Statute, url: "https://example.com/law", to: "@Laws"}
      is: {item: {links: [{title: Statute, url: "https://example.com/law"}]}}
      plan: |
        Study (active)
          [~] Prices // by: one // link: Table
          [x] Laws // link: Statute
          [ ] Summary

- name: G5 the lead is not told that the user finished what another agent did
  steps:
    - {agent: todo_write, args: {groups: [{title: Report, todos: [Search, Draft]}]}}
    - {steer: rename, args: {id: "@Search", title: Search the archive}}
    - {steer: comment, args: {id: "@Draft", text: briefly}}
    - {steer: comment, args: {id: "@Draft", text: ""}}
    - {agent: todo_update, as: scout, args: {id: "@Search the archive", status: done}}
    - {agent: todo_update, as: scout, args: {id: "@Draft", status: blocked, note: no sources}}
    - {host: news, hints: [user_changed @Search the archive], says: [It was "Search"], omits: [done, Draft]}
    - {steer: rename, args: {id: "@Draft", title: Draft it}}
    - {user: update, args: {id: "@Draft it", status: done}}
    - {host: news, says: [It is now done]}
