- name: T2 a removed step stays out under a title that is alike
  steps:
    - &cafe {agent: todo_write, args: {groups: [{title: Close the café, todos: [Sweep, "Drop the café's table", Lock up]}]}}
    - &drop {user: remove, args: {id: "@Drop the café's table"}}
    - {agent: todo_add, args: {title: "Drop the café's table.", group: Close the café}, error: removed_by_user, says: [restore]}
    - {agent: todo_add, args: {title: "Drop the cafe\u0301\u2019s table", group: Close the café}, error: removed_by_user}
    - {agent: todo_add, args: {title: "2. Drop the café's table\u200b", group: Close the café.}, error: removed_by_user}
    - {agent: todo_add, args: {title: "Drop the café's tablecloth", group: Close the café}}

- name: T2 a step that is alike is restated, not doubled
  steps:
    - *cafe
    - {agent: todo_update, args: {id: "@Sweep", status: done}}
    - agent: todo_write
      args: {groups: [{title: Close the café, todos: [{title: 1. Sweep, status: done}, 2. Lock up.]}]}
      keeps: [Sweep, Lock up]
      plan: |
        Close the café (pending)
          [x] Sweep
          [ ] Lock up

- name: T3 rewording the group brings nothing back and doubles nothing
  steps:
    - *cafe
    - {agent: todo_update, args: {id: "@Sweep", status: done}}
    - *drop
    - &reworded
      agent: todo_write
      args: {groups: [{title: The café is closed, todos: [{title: Sweep, status: done}, "Drop the café's table", Lock up]}]}
      hints: [skipped_removed]
      plan: |
        Close the café (done)
          [x] Sweep
        The café is closed (pending)
          [ ] Lock up
    - *reworded

- name: T4 another task may have the same step, and the agent is warned
  steps:
    - *cafe
    - *drop
    - {agent: todo_add, args: {title: "Drop the café's table", group: Refurnish}, hints: [removed_elsewhere]}

- name: T1 titles that say other things are not barred
  steps:
    - {agent: todo_write, args: {groups: [{title: Learn, todos: [Deploy v1, Learn C++, Rest]}]}}
    - {user: remove, args: {id: "@Deploy v1"}}
    - {user: remove, args: {id: "@Learn C++"}}
    - {agent: todo_add, args: {title: Deploy v2, group: Learn}, noHints: [removed_elsewhere]}
    - {agent: todo_add, args: {title: "Learn C#", group: Learn}}
    - {agent: todo_update, args: {id: "@Rest", title: "🚀 Deploy v1!"}, error: removed_by_user}

- name: T2 removed finished work bars nothing, also after a rewind
  steps:
    - *cafe
    - {host: checkpoint, args: {key: m1}}
    - {agent: todo_update, args: {id: "@Sweep", status: done}}
    - {user: remove, args: {id: "@Sweep"}}
    - {host: rewind, args: {key: m1}}
    - {agent: todo_add, args: {title: Sweep, group: Close the café}, noHints: [removed_elsewhere]}

- name: T3 the bars pass on through a second rewording, and todo_add overrides them
  steps:
    - *cafe
    - {agent: todo_update, args: {id: "@Sweep", status: done}}
    - *drop
    - {<<: *reworded, says: [todo_add]}
    - agent: todo_write
      args: {groups: [{title: Shut up shop, todos: [{title: Sweep, status: done}, "Drop the café's table", Lock up]}]}
      hints: [skipped_removed]
      plan: |
        Close the café (done)
          [x] Sweep
        Shut up shop (pending)
          [ ] Lock up
    - &onlyBarred {agent: todo_write, args: {groups: [{title: Shut up shop, todos: ["Drop the café's table"]}]}, hints: [skipped_removed]}
    - {<<: *onlyBarred, hints: [skipped_removed, unchanged]}
    - {agent: todo_add, args: {title: "Drop the café's table", group: Shut up shop}, hints: [removed_elsewhere]}

- name: T3 a task that was removed whole stays out under another name, to the end of the next turn
  steps:
    - {host: beginTurn, args: {key: m1}}
    - *cafe
    - {user: remove, args: {id: "@Close the café"}}
    - &other {agent: todo_write, args: {groups: [{title: Shut up shop, todos: [Sweep, Lock up]}]}, hints: [skipped_removed], plan: ""}
    - {host: beginTurn, args: {key: m1}}
    - *other
    - {host: beginTurn, args: {key: m2}}
    - *other
    - {host: beginTurn, args: {key: m3}}
    - <<: *other
      hints: [removed_elsewhere]
      plan: |
        Shut up shop (pending)
          [ ] Sweep
          [ ] Lock up

- name: T3 a finished task, a named one and one that shares only half are not repeated
  steps:
    - *cafe
    - *drop
    - agent: todo_write
      args: {groups: [{title: Close the café, todos: [Sweep, Lock up]}, {title: Close the bar, todos: [Sweep, "Drop the café's table"]}]}
      noHints: [skipped_removed]
    - agent: todo_write
      args: {merge: true, groups: [{title: Close the shop, todos: [Lock up, "Drop the café's table", Count, Leave]}]}
      noHints: [skipped_removed]
    - agent: todo_write
      args: {groups: [{title: Close the café, todos: [{title: Sweep, status: done}, {title: Lock up, status: done}]}]}
    - agent: todo_write
      args: {groups: [{title: Close the inn, todos: [Sweep, "Drop the café's table", Lock up]}]}
      hints: [removed_elsewhere]
      noHints: [skipped_removed]

- name: U4 clearing takes what is finished, bars nothing, and leaves open work, holds and earlier removals
  steps:
    - agent: todo_write
      args:
        groups:
          - {title: Tidy, todos: [{title: Sweep, status: done}, Burn the files]}
          - {title: Pack, todos: [{title: Fold, status: done}]}
          - {title: Pay, todos: [Rent]}
          - {title: Ship, todos: [{title: Test, status: done}, Deploy]}
    - {user: remove, args: {id: "@Burn the files"}}
    - {steer: hold, args: {id: "@Pay"}}
    - {user: update, args: {id: "@Rent", status: done}}
    - {user: add, args: {title: Call}}
    - {user: add, args: {title: Write}}
    - {user: update, args: {id: "@Call", status: done}}
    - user: clearFinished
      says: [Cleared 3 finished items]
      plan: |
        Pay (done, held)
          [x] Rent
        Ship (pending)
          [x] Test
          [ ] Deploy
        [ ] Write
    - {user: clearFinished, says: [Cleared 0]}
    - {agent: todo_add, args: {title: Burn the files, group: Tidy}, error: removed_by_user}
    - {agent: todo_add, args: {title: Sweep, group: Tidy}, noHints: [removed_elsewhere]}
    - user: restore
      args: {id: "@Pack"}
      keeps: [Fold]
      plan: |
        Pack (done)
          [x] Fold
        Pay (done, held)
          [x] Rent
        Ship (pending)
          [x] Test
          [ ] Deploy
        Tidy (pending)
          [ ] Sweep
        [ ] Write

- name: U4 the agent hears of a clearing in one line, which hides no other edit
  steps:
    - agent: todo_write
      args:
        groups:
          - {title: Count, todos: ["[x] A", "[x] B", "[x] C", "[x] D", "[x] E", "[x] F", "[x] G", "[x] H", "[x] I", "[x] J", "[x] K"]}
          - {title: Ship, todos: [Deploy]}
    - {steer: hold, args: {id: "@Deploy"}}
    - {user: clearFinished}
    - {host: news, hints: [user_removed, user_changed @Deploy], noHints: [user_removed @A], says: [cleared 11 finished items, It is held]}
