- name: W8 an id says which step is meant
  steps:
    - &move {agent: todo_write, args: {groups: [{title: Move house, todos: [Pack, Load the van, Unpack]}]}}
    - {agent: todo_update, args: {id: "@Pack", status: done}}
    - {user: remove, args: {id: "@Load the van"}}
    - agent: todo_write
      args:
        groups:
          - title: Move house
            todos: [{id: "@Pack", title: Pack the boxes, status: done}, {id: "@Load the van", title: Fill the van}, {id: "@Unpack", title: Unpack it all}]
      hints: [skipped_removed]
      noHints: [replaced]
      plan: |
        Move house (pending)
          [x] Pack
          [ ] Unpack it all

- name: W9 a write that asks to merge drops nothing
  steps:
    - *move
    - agent: todo_write
      args: {merge: true, groups: [{title: Move house, todos: [{title: Pack, status: completed}]}]}
      noHints: [all_done, replaced]
      plan: &packed |
        Move house (pending)
          [x] Pack
          [ ] Load the van
          [ ] Unpack

- name: W10 dropping the open steps is not finishing them
  steps:
    - *move
    - {agent: todo_write, args: {groups: [{title: Move house, todos: [{title: Pack, status: done}]}]}, hints: [replaced], noHints: [all_done]}

- name: W10 a second started step is reported
  steps:
    - agent: todo_write
      args: {groups: [{title: Bake, todos: [{title: Knead, status: in_progress}, {title: Heat the oven, status: in_progress}]}]}
      hints: [not_started @Heat the oven]

- name: I8 a checklist sent as one text
  steps:
    - *move
    - agent: todo_write
      args: {groups: [{title: Move house, todos: "- [x] Pack\n- [ ] Load the van\n- [ ] Unpack"}]}
      hints: [repaired]
      keeps: [Pack, Unpack]
      plan: *packed
    - {agent: todo_add, args: {title: '["Knead", "Prove"]', group: Bake}, error: invalid_argument}

- name: I8 a bare step's box is its status
  steps:
    - {agent: todo_write, args: {groups: [{title: Move house, todos: ["- [x] Pack", "- [ ] Load the van", "- [ ] Unpack"]}]}, plan: *packed}

- name: I8 nested steps are kept in order
  steps:
    - agent: todo_write
      args: {groups: [{title: Bake, todos: [{title: Make dough, steps: [Weigh, Knead]}, Prove]}]}
      plan: |
        Bake (pending)
          [ ] Make dough
          [ ] Weigh
          [ ] Knead
          [ ] Prove

- name: I9 the word null renames nothing
  steps:
    - *move
    - {agent: todo_update, args: {id: "@Pack", status: done, title: "null", note: "null"}, plan: *packed}

- name: I10 a status on a new step, and a flag for a status
  steps:
    - {agent: todo_add, args: {title: Pack, group: Move house, status: done}}
    - {agent: todo_write, args: {groups: [{title: Move house, todos: [{task: Load the van, done: false}, Unpack]}]}, plan: *packed}

- name: I11 a refusal does not talk the model into done
  steps:
    - *move
    - {agent: todo_update, args: {id: "@Pack", status: cancelled}, error: invalid_argument, says: [todo_remove], omits: ['"status":"done"']}
    - {agent: todo_update, args: {id: "@Pack", status: blocked}, error: invalid_argument, omits: ['"status":"done"']}
    - {agent: todo_write, args: {groups: [{title: Bake, todos: [Knead, {title: Glaze, status: cancelled}]}]}, error: invalid_argument, says: [Glaze]}
    - {agent: todo_update, args: {id: "@Pack", status: blocked, note: no boxes}}
    - {agent: todo_update, args: {id: "@Pack", note: ""}, error: invalid_argument}

- name: W8 a user's item stays in its lane, and ids of the model's own are ignored
  steps:
    - *move
    - {user: add, args: {title: Return the keys}}
    - agent: todo_write
      args:
        groups:
          - title: Move house
            todos: [{id: 1, title: Pack}, {id: "@Return the keys", title: Give the keys back, status: done}, {id: step-3, title: Unpack}]
      keeps: [Pack, Unpack]
      plan: |
        Move house (pending)
          [ ] Pack
          [ ] Unpack
        [x] Return the keys

- name: W8 an id brings no removed title back, and rewords no pinned step
  steps:
    - *move
    - {user: remove, args: {id: "@Load the van"}}
    - {steer: comment, args: {id: "@Unpack", text: gently}}
    - agent: todo_write
      args: {groups: [{title: Move house, todos: [{id: "@Pack", title: Load the van}, {id: "@Unpack", title: Burn it}]}]}
      hints: [skipped_removed, kept @Unpack]
      plan: |
        Move house (pending)
          [ ] Pack
          [ ] Unpack // user: gently

- name: W9 a merge leaves groups and done steps where they are, and adds behind them
  steps:
    - {agent: todo_write, args: {groups: [{title: A, todos: [a1, {title: a2, status: done}, a3]}, {title: B, todos: [b1]}]}}
    - agent: todo_write
      args: {merge: "true", groups: [{title: A, todos: [a4]}, {title: C, todos: [c1]}]}
      plan: |
        A (pending)
          [ ] a1
          [x] a2
          [ ] a3
          [ ] a4
        B (pending)
          [ ] b1
        C (pending)
          [ ] c1
    - {agent: todo_write, args: {merge: true, groups: []}, hints: [unchanged]}

- name: I8 a checklist in any dress
  steps:
    - {agent: todo_write, args: {groups: [{title: Move house, todos: '1. [x] Pack\n2. Load the van\n3. Unpack'}]}, plan: *packed}
    - {agent: todo_write, args: {groups: [{title: Move house, todos: "[x] Pack\r\n[ ] Load the van\r\n\r\n[ ] Unpack"}]}, plan: *packed}
    - {agent: todo_write, args: {groups: [{title: Move house, todos: "```md\n* Pack\n* Load the van\n* Unpack\n```"}]}, plan: *packed}
    - {agent: todo_write, args: {groups: [{title: Move house, todos: ["Pack", "• Load the van\n• Unpack"]}]}, plan: *packed}
    - {agent: todo_write, args: {groups: [{title: Move house, todos: ['["Pack", "Unpack"]']}]}, error: invalid_argument}
    - agent: todo_write
      args: {groups: [{title: Move house, todos: ["- [~] Load the van\n  heavy things first\n- Unpack", 'Print "a\nb"', "[x](y) is a link"]}]}
      plan: |
        Move house (active)
          [x] Pack
          [~] Load the van // heavy things first
          [ ] Unpack
          [ ] Print "a\nb"
          [ ] [x](y) is a link

- name: I8 steps nest to any depth, and a count is no steps
  steps:
    - agent: todo_write
      args: {groups: [{title: Bake, subtasks: [{title: Dough, children: [{title: Weigh, substeps: [Flour]}, Knead]}, {title: Prove, steps: 3}]}]}
      hints: [repaired]
      plan: |
        Bake (pending)
          [ ] Dough
          [ ] Weigh
          [ ] Flour
          [ ] Knead
          [ ] Prove

- name: I9 the words for nothing are absent only where an argument is optional
  steps:
    - {agent: todo_add, args: {title: None, group: Options, after: undefined, note: None, status: "null"}, plan: "Options (pending)\n  [ ] None"}
    - {agent: todo_list, args: {status: None}, says: ["@None"]}

- name: I10 an alias never spoils a call that has the real key, or that it does not fit
  steps:
    - {agent: todo_add, args: {title: Pack, task: Move house, group: Move house, notes: [a, b], state: California, checked: true}}
    - {agent: todo_add, args: "```javascript\n{\"task\":\"Load the van\",\"group\":\"Move house\",\"status\":\"pending\",\"done\":true}\n```"}
    - {agent: todo_add, args: {title: Unpack, group: Move house, state: blocked}, plan: *packed}
    - {agent: todo_update, args: {id: "@Pack", task: Pack the boxes, status: done}, plan: *packed}
    - agent: todo_update
      args: {id: "@Unpack", state: in progress, notes: kitchen first}
      hints: [repaired]
      is: {item: {status: in_progress, note: kitchen first}}
    - {agent: todo_add, args: {title: Rest, group: Move house, status: in_progress}, hints: [paused @Unpack]}
