- name: N1 one call finishes a step and starts the following one
  steps:
    - &move
      agent: todo_write
      args: {groups: [{title: Move house, todos: [{title: Pack, status: in_progress}, {title: Load the van, note: heavy things first}, Unpack]}]}
    - agent: todo_update
      args: {id: "@Pack", status: done, next: "@Load the van"}
      noHints: [next, paused, nothing_in_progress, repaired]
      says: [heavy things first]
      plan: |
        Move house (active)
          [x] Pack
          [~] Load the van // heavy things first
          [ ] Unpack

- name: N1 the update stands when the user has removed what was to come next
  steps:
    - *move
    - {user: remove, args: {id: "@Load the van"}}
    - agent: todo_update
      args: {id: "@Pack", status: done, next: "@Load the van"}
      hints: [not_started, user_removed, next @Unpack]
      plan: |
        Move house (pending)
          [x] Pack
          [ ] Unpack

- name: N2 the next item comes with its note
  steps:
    - *move
    - {agent: todo_update, args: {id: "@Pack", status: done}, hints: [next @Load the van], says: [heavy things first]}

- name: N3 the news is told once, and again to a retry
  steps:
    - *move
    - {host: news, is: {text: ""}}
    - {user: add, args: {title: Return the keys}}
    - {host: news, hints: [user_added @Return the keys], says: [Return the keys]}
    - {user: remove, args: {id: "@Unpack"}}
    - &list {agent: todo_list, callId: c1, hints: [user_removed], noHints: [user_added]}
    - *list
    - {agent: todo_list, callId: c2, noHints: [user_removed]}

- name: N5 a call that changes nothing says so
  steps:
    - *move
    - {<<: *move, hints: [unchanged]}
    - {agent: todo_update, args: {id: "@Pack", status: in_progress}, hints: [unchanged]}

- name: N1 a next that cannot start says why, and one that means nothing is ignored
  steps:
    - *move
    - {agent: todo_update, args: {id: "@Pack", status: in_progress, next: "@Unpack"}, noHints: [not_started, paused]}
    - {agent: todo_update, args: {id: "@Pack", status: done, next: 2}, hints: [not_started, next @Load the van]}
    - {agent: todo_update, args: {id: "@Load the van", status: done, next: "@Pack"}, hints: [not_started @Pack, next @Unpack], says: [is done]}
    - {agent: todo_update, args: {id: "@Unpack", note: soon, next: "@Unpack"}, noHints: [not_started]}
    - {agent: todo_update, args: {id: "@Unpack", status: done, next: None}, hints: [all_done], noHints: [not_started]}

- name: N1 a blocked step makes way for the user's item
  steps:
    - *move
    - {user: add, args: {title: Return the keys, note: by Friday}}
    - agent: todo_update
      args: {id: "@Pack", status: blocked, note: no boxes, next: "@Return the keys"}
      noHints: [next, paused, not_started]
      plan: |
        Move house (pending)
          [!] Pack // no boxes
          [ ] Load the van // heavy things first
          [ ] Unpack
        [~] Return the keys // by Friday

- name: N2 starting shows the note and the comment, and the reminder to start does not
  steps:
    - *move
    - {steer: comment, args: {id: "@Load the van", text: "mind the\npiano"}}
    - {agent: todo_update, args: {id: "@Pack", status: done}}
    - {agent: todo_update, args: {id: "@Unpack", note: later}, hints: [nothing_in_progress], omits: [heavy things first, piano]}
    - {agent: todo_update, args: {id: "@Load the van", status: in_progress}, says: [heavy things first, mind the piano]}
    - agent: todo_write
      args: {merge: true, groups: [{title: Move house, todos: [{title: Unpack, status: in_progress}]}]}
      says: ["Note: later"]

- name: N3 a retry hears no old news once something else has happened
  steps:
    - *move
    - {user: add, args: {title: Return the keys}}
    - &news {host: news, callId: n1, hints: [user_added]}
    - *news
    - {agent: todo_list, callId: c1, noHints: [user_added]}
    - {host: news, callId: n1, is: {text: ""}}
    - {user: remove, args: {id: "@Unpack"}}
    - {agent: todo_list, callId: c1, hints: [user_removed]}
    - {user: add, args: {title: Tip the movers}}
    - {agent: todo_list, callId: c1, hints: [user_added @Tip the movers], noHints: [user_removed]}

- name: N6 a turn's brief leaves out what was only laid out, or left from before
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *move
    - {host: brief, args: {turn: true}, is: {open: 3, actionable: true}}
    - {host: beginTurn, args: {key: m2}}
    - {agent: todo_list}
    - {agent: todo_add, args: {title: Knead, group: Bake}}
    - &nothing {host: brief, args: {turn: true}, is: {open: 0, actionable: false, text: ""}}
    - {user: add, args: {title: Return the keys}}
    - *nothing
    - {host: news}
    - {host: brief, args: {turn: true}, is: {open: 1, actionable: true}, says: [Return the keys], omits: [Pack, Knead]}
    - {agent: todo_update, args: {id: "@Pack", status: done}}
    - {host: brief, args: {turn: true}, is: {open: 3}, says: [Unpack], omits: [Knead]}
    - {host: brief, as: one, args: {turn: true}, is: {open: 0}}
    - {host: brief, is: {open: 4}}
    - {host: beginTurn, args: {key: m2}}
    - *nothing
