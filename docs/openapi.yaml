openapi: 3.0.3
info:
  title: chatplan
  version: "1"
  description: >-
    One live plan for each chat. The Go server and the Worker answer the same routes, MCP aside.
    A refusal by a rule of the plan is a 200 whose Result has `ok: false`. Replies may gain members,
    and the lists of codes may grow.
  license: { name: MIT }

security:
  - token: []

paths:
  /healthz:
    get:
      operationId: health
      summary: Say that the server is up
      security: []
      responses:
        "200":
          description: It is up.
          content:
            application/json:
              schema:
                type: object
                required: [ok]
                properties:
                  ok: { type: boolean }

  /v1/tools:
    get:
      operationId: describeTools
      summary: Get the instructions and the five tool definitions
      security: []
      parameters:
        - name: locale
          in: query
          description: A language tag. Spanish for `es` and its regions, else English.
          schema: { type: string }
        - name: dialect
          in: query
          schema: { type: string, enum: [plain, openai-strict, gemini], default: plain }
      responses:
        "200":
          description: What a model is told.
          content:
            application/json:
              schema:
                type: object
                required: [instructions, tools]
                properties:
                  instructions: { type: string }
                  tools: { type: array, items: { $ref: "#/components/schemas/Tool" } }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    get:
      operationId: snapshot
      summary: Read the plan
      description: Needs any role. A chat with nothing stored has an empty plan.
      parameters:
        - { $ref: "#/components/parameters/ifNoneMatch" }
      responses:
        "200":
          description: The plan.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Snapshot" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteChat
      summary: Delete the plan
      description: >-
        Needs the roles `agent` and `user`. A marker stays, so that an offline device cannot bring the plan
        back.
      responses:
        "204": { description: Deleted. }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/delete:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: deleteChatByPost
      summary: Delete the plan, where only POST is routed
      description: Needs the roles `agent` and `user`. It is the same as DELETE.
      responses:
        "204": { description: Deleted. }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/probe:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: probe
      summary: Ask what has become of a device's copy
      description: >-
        It changes nothing. A caller with no role, or no token, is answered only if its copy was deleted. The
        body holds at most 1 KiB. protocol.md says when a page asks.
      security: [{}, { token: [] }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                epoch: { type: string }
                client: { type: string }
                roles: { type: array, items: { type: string }, description: Those that the copy last had. }
      responses:
        "200":
          description: A frame.
          content:
            application/json:
              schema:
                type: object
                required: [type, format]
                properties:
                  type: { type: string, enum: [known, unknown, deleted] }
                  format: { type: integer, description: The version of sync. }
                  empty: { type: boolean, description: The chat has had no plan since the deleted one. }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/dropped:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    get:
      operationId: dropped
      summary: List the open steps that an agent dropped or removed
      description: Needs any role. With only `read`, each title is `…`.
      parameters:
        - { $ref: "#/components/parameters/ifNoneMatch" }
      responses:
        "200":
          description: Newest first. `user/restore` takes an id.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema:
                type: array
                maxItems: 100
                items:
                  type: object
                  required: [id, title]
                  properties:
                    id: { type: string }
                    title: { type: string }
                    group: { type: string, description: The title of its task. }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/export:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    get:
      operationId: export
      summary: Export the plan as a file
      description: Needs any role. With only `read`, it has no removed items, dropped steps or former titles.
      parameters:
        - { name: format, in: query, schema: { type: string, enum: [json, markdown], default: json } }
        - { $ref: "#/components/parameters/ifNoneMatch" }
      responses:
        "200":
          description: A file that `import` reads.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { type: object }
            text/markdown:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/import:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: import
      summary: Fill an empty plan from a file
      description: >-
        Needs the roles `agent` and `user`. The file holds at most 16 MiB. Its format and encoding are told
        from its bytes.
      requestBody:
        required: true
        content:
          "*/*":
            schema: { type: string, format: binary }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/tools/{name}:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/tool" }
    post:
      operationId: callTool
      summary: Run one of the agent's tools
      description: >-
        Needs the role `agent`. The body is the arguments as the model sent them, at most 1 MiB of UTF-8.
        What has one meaning is mended.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        content:
          "*/*":
            schema: {}
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/turn/begin:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: turnBegin
      summary: Begin a turn, or resume the last
      description: >-
        Needs the role `agent`.
        It ends the agent's earlier turn, and shows the agent as working for 30 seconds.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnBegin" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/turn/notes:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: turnNotes
      summary: Get what the model must hear before the next request
      description: >-
        Needs the role `agent`.
        It counts that request. If the reply says `ended`, do not make it.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnNotes" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/turn/apply:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: turnApply
      summary: Apply one response's plan calls, and learn which of its work may run
      description: >-
        Needs the role `agent`.
        With no calls it changes nothing, and shows the agent as working for 30 seconds more. Send that every 10.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnApply" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/turn/end:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: turnEnd
      summary: End the turn, unless the model has more to hear
      description: >-
        Needs the role `agent`.
        If the reply has notes, add them and go on. Send it without `said` when the loop is left in any other way.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnEnd" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/brief:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: brief
      summary: Say what is left to do
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/turn" }
      responses:
        "200": { $ref: "#/components/responses/Brief" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/begin-turn:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: beginTurn
      summary: Rewind to a key that is known, or else make it a checkpoint
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/begin-review:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: beginReview
      summary: Begin a turn whose plan waits for approval
      description: >-
        Needs the role `agent`. It is `begin-turn`, and holds every group that an agent makes or adds a step
        to in the turn.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/checkpoint:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: checkpoint
      summary: Name the present state
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/rewind:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: rewind
      summary: Take the agent's work back to a checkpoint, and keep the user's
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/news:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: news
      summary: Hear the user's edits
      description: Needs the role `agent`. The text is empty if there are none. They count as told.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/may-work:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: mayWork
      summary: Ask whether a hold stops real work
      description: >-
        Needs the role `agent`. It changes nothing, and is refused with `needs_approval` while the agent must
        wait.
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/attach:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: attach
      summary: Add a link to an item
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Link" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/release:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: release
      summary: Return a named agent's item in progress to pending
      description: Needs the role `agent`. Here, for the lead, it is refused.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/activity:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: setActivity
      summary: Tell the chat's pages what the agent is doing
      description: >-
        Needs the role `agent`. It lapses to `idle` unless it is sent again within 30 seconds, or within the
        `ttl` of `waiting`.
      requestBody: { $ref: "#/components/requestBodies/Activity" }
      responses:
        "200": { $ref: "#/components/responses/Lease" }
        "204": { description: Passed on. }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/add:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: add
      summary: Append an item to the user's lane
      description: Needs the role `user`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: { type: string, maxLength: 500 }
                note: { type: string, maxLength: 4000 }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/update:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: update
      summary: Tick or reopen any item, or edit one of the user's
      description: Needs the role `user`. An empty note clears the note.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: { type: string }
                title: { type: string, maxLength: 500 }
                note: { type: string, maxLength: 4000 }
                status: { type: string, enum: [pending, done] }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/move:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: move
      summary: Reorder the user's lane
      description: Needs the role `user`. With no `before`, the item goes last.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: { type: string }
                before: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/remove:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: remove
      summary: Remove an item or a group
      description: Needs the role `user`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Id" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/restore:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: restore
      summary: Put back what the user removed, or a step that an agent dropped
      description: Needs the role `user`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Id" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/clear-finished:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: clearFinished
      summary: Remove every finished group, and the user's done items
      description: Needs the role `user`. It makes room in a plan that is full, and `restore` puts back any of them.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/paste:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: paste
      summary: Add the lines of a text to the user's lane
      description: Needs the role `user`. The Result has a hint `user_added` with the id of each new item.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/user/undo-paste:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: undoPaste
      summary: Take back a paste
      description: Needs the role `user`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: { type: array, items: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/rename:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerRename
      summary: Reword an open item or a group
      description: Needs the role `steer`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, title]
              properties:
                id: { type: string }
                title: { type: string, maxLength: 500 }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/insert:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerInsert
      summary: Add a step behind another
      description: Needs the role `steer`. A title of several lines is read as a pasted list, and adds a step for each item.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, after]
              properties:
                title: { type: string }
                after: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/move:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerMove
      summary: Move a step within its group, or a group among the groups
      description: Needs the role `steer`. With no `before`, it goes last.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: { type: string }
                before: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/comment:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerComment
      summary: Comment on an open item
      description: Needs the role `steer`. An empty text clears the comment. On a blocked item it is the answer, which is added to the comment.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, text]
              properties:
                id: { type: string }
                text: { type: string, maxLength: 4000 }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/send-back:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerSendBack
      summary: Reopen a done item, with the reason
      description: Needs the role `steer`. The reason is added to the comment, and the agent takes the item next.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, text]
              properties:
                id: { type: string }
                text: { type: string, minLength: 1, maxLength: 4000 }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/hold:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerHold
      summary: Make the agent ask before an item or a group
      description: Needs the role `steer`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Id" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/steer/approve:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: steerApprove
      summary: Lift a hold
      description: Needs the role `steer`. With no `id`, it lifts that of every group, and no item's.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                id: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/sync:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    get:
      operationId: sync
      summary: Open the WebSocket of protocol.md
      description: >-
        Needs any role. Offer the subprotocols `chatplan.v1` and `bearer.<token>`. A token that will not do
        is told by a close code.
      responses:
        "101": { description: The socket is open. }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: syncFrame
      summary: Send one frame of protocol.md
      description: Needs any role. The frame holds at most 6 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object }
      responses:
        "200":
          description: Frames, each on a line of its own. The first is the chat's activity.
          content:
            application/x-ndjson:
              schema: { type: string }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/mcp:
    parameters:
      - { $ref: "#/components/parameters/chat" }
    post:
      operationId: mcp
      summary: Speak MCP, as stateless streamable HTTP
      description: Needs the role `agent`. Only the Go server has it.
      parameters:
        - { name: locale, in: query, schema: { type: string } }
      requestBody: { $ref: "#/components/requestBodies/MCP" }
      responses:
        "200": { $ref: "#/components/responses/MCP" }
        "202": { description: A notification was taken. }
        4XX: { $ref: "#/components/responses/MCPError" }
        default: { $ref: "#/components/responses/Error" }

  # The agent's routes again, for one of several agents.

  /v1/chats/{chat}/agents/{agent}/tools/{name}:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
      - { $ref: "#/components/parameters/tool" }
    post:
      operationId: callToolAsAgent
      summary: Run one of the agent's tools
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody:
        content:
          "*/*":
            schema: {}
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/turn/begin:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: turnBeginAsAgent
      summary: Begin a turn, or resume the last
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnBegin" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/turn/notes:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: turnNotesAsAgent
      summary: Get what the model must hear before the next request
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnNotes" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/turn/apply:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: turnApplyAsAgent
      summary: Apply one response's plan calls, and learn which of its work may run
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnApply" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/turn/end:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: turnEndAsAgent
      summary: End the turn, unless the model has more to hear
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/TurnEnd" }
      responses:
        "200": { $ref: "#/components/responses/Turn" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/brief:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: briefAsAgent
      summary: Say what is left to do
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/turn" }
      responses:
        "200": { $ref: "#/components/responses/Brief" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/begin-turn:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: beginTurnAsAgent
      summary: Rewind to a key that is known, or else make it a checkpoint
      description: Needs the role `agent`. For a named agent it succeeds and does nothing.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/begin-review:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: beginReviewAsAgent
      summary: Begin a turn whose plan waits for approval
      description: Needs the role `agent`. For a named agent it succeeds and does nothing.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/checkpoint:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: checkpointAsAgent
      summary: Name the present state
      description: Needs the role `agent`. For a named agent it succeeds and does nothing.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/rewind:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: rewindAsAgent
      summary: Take the agent's work back to a checkpoint, and keep the user's
      description: Needs the role `agent`. For a named agent it succeeds and does nothing.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Key" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/news:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: newsAsAgent
      summary: Hear the user's edits
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/may-work:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: mayWorkAsAgent
      summary: Ask whether a hold stops real work
      description: Needs the role `agent`.
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/attach:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: attachAsAgent
      summary: Add a link to an item
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      requestBody: { $ref: "#/components/requestBodies/Link" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/release:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: releaseAsAgent
      summary: Return a named agent's item in progress to pending
      description: Needs the role `agent`.
      parameters:
        - { $ref: "#/components/parameters/idempotencyKey" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        "413": { $ref: "#/components/responses/TooLarge" }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/activity:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: setActivityAsAgent
      summary: Tell the chat's pages what the agent is doing
      description: Needs the role `agent`.
      requestBody: { $ref: "#/components/requestBodies/Activity" }
      responses:
        "200": { $ref: "#/components/responses/Lease" }
        "204": { description: Passed on. }
        default: { $ref: "#/components/responses/Error" }

  /v1/chats/{chat}/agents/{agent}/mcp:
    parameters:
      - { $ref: "#/components/parameters/chat" }
      - { $ref: "#/components/parameters/agent" }
    post:
      operationId: mcpAsAgent
      summary: Speak MCP, as stateless streamable HTTP
      description: Needs the role `agent`.
      parameters:
        - { name: locale, in: query, schema: { type: string } }
      requestBody: { $ref: "#/components/requestBodies/MCP" }
      responses:
        "200": { $ref: "#/components/responses/MCP" }
        "202": { description: A notification was taken. }
        4XX: { $ref: "#/components/responses/MCPError" }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: >-
        HS256, with the claims `chat`, `roles` (of `agent`, `user`, `steer` and `read`) and `exp`. A claim `aud`,
        if there is one, must name `chatplan`.

  parameters:
    chat:
      name: chat
      in: path
      required: true
      description: Any text but `.` and `..`, percent-encoded.
      schema: { type: string, minLength: 1, maxLength: 256 }
    agent:
      name: agent
      in: path
      required: true
      description: The name that the app gave one of several agents, percent-encoded.
      schema: { type: string, minLength: 1, maxLength: 64 }
    tool:
      name: name
      in: path
      required: true
      description: One of `todo_list`, `todo_add`, `todo_update`, `todo_remove` and `todo_write`.
      schema: { type: string }
    turn:
      name: turn
      in: query
      description: Cover only the groups that this agent has worked in, and the items it has heard of, in this turn.
      schema: { type: boolean, default: false }
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        The call's id, percent-encoded. A repeat with the same arguments is not applied again, and gets
        the first Result.
      schema: { type: string }
    ifNoneMatch:
      name: If-None-Match
      in: header
      schema: { type: string }

  headers:
    ETag:
      description: Changes whenever the plan does.
      schema: { type: string }

  requestBodies:
    TurnBegin:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              key:
                type: string
                description: >-
                  The id of the user's message. The same key again rewinds the plan. A named agent needs none.
              review:
                { type: boolean, description: Holds what the agent lays out until the user approves it. }
              maxSteps: { type: integer, default: 100, description: The most requests to the model. }
              resume:
                type: boolean
                description: In place of a key. It goes on with the agent's last turn, as after a tool's approval.
              turn: { type: string, description: "With `resume`: go on only if this is still the last turn." }
    TurnNotes:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [turn]
            properties:
              turn: { type: string, description: What `begin` gave. }
              position:
                type: string
                description: >-
                  Names the last thing that the conversation holds of the agent's side. Asked again from the same
                  position, as after a Stop that lost the notes, the plan repeats its news.
              extra: { $ref: "#/components/schemas/Extra" }
              runs: { $ref: "#/components/schemas/Runs" }
    TurnApply:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              turn: { type: string, description: What `begin` gave. Leave it out for calls outside a turn. }
              calls:
                type: array
                maxItems: 1000
                description: In the model's order. Any but the plan's five tools is work.
                items:
                  type: object
                  required: [name]
                  properties:
                    name: { type: string }
                    args: { type: string, description: "A plan call's, as the text that the model sent." }
                    id:
                      type: string
                      description: A plan call that repeats a successful one's id and arguments is not applied again.
                    unguarded: { type: boolean, description: Such work runs unless the turn has ended. }
                    withheld:
                      type: boolean
                      description: >-
                        A plan call that cannot apply now, as when it awaits approval. It stops the work beside it.
              runs: { $ref: "#/components/schemas/Runs" }
              check:
                type: boolean
                description: >-
                  The app checks each item that the agent finishes. If one has no verdict, the reply has `checks`, and
                  nothing has changed.
              verdicts:
                type: array
                description: One for each of the `checks` that this request has been given so far.
                items:
                  type: object
                  required: [key, result]
                  properties:
                    key: { type: string }
                    result:
                      type: string
                      enum: [passed, unchecked, refused, broken]
                      description: With the last two the item stays open. `broken` is for a check that could not run.
                    text:
                      { type: string, description: Why it is refused. The first 4000 characters are shown. }
              more: { type: boolean, description: These calls are of the same response as the last. }
              preview: { type: boolean, description: "Gives the answers, and changes nothing." }
    TurnEnd:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [turn]
            properties:
              turn: { type: string, description: What `begin` gave. }
              said: { type: string, description: The text of a response that had no calls. }
              reconcile:
                type: string
                enum: [turn, all, "off"]
                default: turn
                description: "With `said`: what an agent that stops with work left is reminded of."
              paused:
                { type: boolean, description: "The turn may be resumed, so a named agent keeps its step." }
              waiting: { type: boolean, description: "Likewise, and it shows as waiting for the user." }
              extra: { $ref: "#/components/schemas/Extra" }
              runs: { $ref: "#/components/schemas/Runs" }
    Activity:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [activity]
            properties:
              activity: { type: string, enum: [working, waiting, idle] }
              ttl:
                {
                  type: integer,
                  minimum: 1,
                  description: "For `waiting`: how many milliseconds it lasts, up to a day.",
                }
    Link:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [title]
            properties:
              title: { type: string, maxLength: 500 }
              url: { type: string, maxLength: 2000 }
              to: { type: string, description: An item's id. The default is this agent's item in progress. }
    MCP:
      required: true
      content:
        application/json:
          schema: { type: object }
    Key:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [key]
            properties:
              key: { type: string, description: "The checkpoint's name, usually the id of a message." }
    Id:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [id]
            properties:
              id: { type: string }

  responses:
    Turn:
      description: A command that cannot be read, or is over 1 MiB, gets an error instead.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Turn" }
    Result:
      description: The command was applied and stored, or refused with nothing changed.
      content:
        application/json:
          schema:
            oneOf:
              - $ref: "#/components/schemas/Accepted"
              - $ref: "#/components/schemas/Refused"
    Brief:
      description: The open items.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Brief" }
    Lease:
      description: The answer to `waiting` with a `ttl`, which has the milliseconds that were granted.
      content:
        application/json:
          schema:
            type: object
            required: [ttl]
            properties:
              ttl: { type: integer }
    MCP:
      description: A JSON-RPC response.
      content:
        application/json:
          schema: { type: object }
    MCPError:
      description: A bad token as on every route, or the transport's own error in text.
      content:
        application/json:
          schema: { type: object }
        text/plain:
          schema: { type: string }
    TooLarge:
      description: The body is past its limit and was not read. The reply is a Result with the code `limit`.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Refused" }
    NotModified:
      description: The plan still has the ETag in `If-None-Match`.
    Error:
      description: |
        | Status | Code |
        |---|---|
        | 400 | `invalid_argument`; `limit` for a chat id that is too long |
        | 401 | `unauthorized`, `expired` |
        | 403 | `forbidden`: the token is for another chat or lacks a role, or MCP's `Origin` is not listed |
        | 404 | `not_found`: no such route |
        | 405 | `method_not_allowed` |
        | 409 | `outdated`: a newer version wrote the stored plan or the file to import, or a frame is of another version |
        | 413 | `limit` |
        | 426 | `upgrade_required` |
        | 500 | `engine`, `damaged` |
        | 503 | `unavailable`: try again, with the same `Idempotency-Key`; `overloaded`, on the Worker: do not |
        | 507 | `quota`: the storage is full |
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { $ref: "#/components/schemas/Cause" }

  schemas:
    Accepted:
      type: object
      required: [ok, text, hints]
      properties:
        ok: { type: boolean, enum: [true] }
        text: { type: string, description: All that the model should see. }
        hints:
          type: array
          items:
            type: object
            required: [code]
            properties:
              code: { type: string }
              id: { type: string }
        item: { $ref: "#/components/schemas/Item" }
    Refused:
      type: object
      required: [ok, text, error]
      properties:
        ok: { type: boolean, enum: [false] }
        text: { type: string }
        error: { $ref: "#/components/schemas/Cause" }
    Cause:
      type: object
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
        field: { type: string, description: The argument at fault. }
    Snapshot:
      type: object
      required: [revision, groups, todos]
      properties:
        revision: { type: integer }
        groups: { type: array, items: { $ref: "#/components/schemas/Group" } }
        todos: { type: array, description: The user's lane., items: { $ref: "#/components/schemas/Item" } }
    Group:
      type: object
      required: [id, title, status, todos]
      properties:
        id: { type: string }
        title: { type: string }
        status: { type: string, enum: [pending, active, done] }
        pinned: { type: boolean, enum: [true] }
        held: { type: boolean, enum: [true] }
        todos: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Item" } }
    Item:
      type: object
      required: [id, title, status, origin, createdAt, updatedAt]
      properties:
        id: { type: string }
        title: { type: string }
        status: { type: string, enum: [pending, in_progress, done] }
        origin: { type: string, enum: [agent, user] }
        note: { type: string }
        agentNote: { type: string, description: The agent's note on a user's item. }
        blocked: { type: boolean, enum: [true] }
        userNote: { type: string, description: The user's comment. }
        pinned: { type: boolean, enum: [true], description: The agent can neither reword nor remove it. }
        held: { type: boolean, enum: [true] }
        agent: { type: string, description: The named agent that started or finished it. }
        links: { type: array, maxItems: 20, items: { $ref: "#/components/schemas/Link" } }
        skipped: { type: boolean, enum: [true], description: It is done only in that it was not needed. }
        checked:
          { type: boolean, enum: [true], description: The app's own check passed as the agent finished it. }
        work:
          type: array
          maxItems: 20
          description: The app's tools that ran under it, in order of first use.
          items:
            type: object
            required: [tool, runs, failures]
            properties:
              tool: { type: string }
              runs: { type: integer }
              failures: { type: integer }
        lastTool: { type: string, description: The tool of the last run that ended. }
        lastFailed: { type: boolean, enum: [true], description: That run failed. }
        startedAt: { type: string, format: date-time }
        finishedAt: { type: string, format: date-time, description: Absent after a tick of the user's. }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
    Link:
      type: object
      required: [title]
      properties:
        title: { type: string }
        url: { type: string, description: Any text. Make an anchor only of http and https. }
    Brief:
      type: object
      required: [text, open, actionable]
      properties:
        text: { type: string }
        open: { type: integer }
        actionable: { type: boolean, description: An item is in progress or could be started. }
    Extra:
      type: integer
      description: How many responses the last request brought beyond the first, where a framework has its own loop.
    Runs:
      type: array
      maxItems: 1000
      description: >-
        The calls of work that have ended since the last command, in the model's order. They count for the step that
        was in progress after the last `notes` or `apply`. A call that was stopped or denied is none.
      items:
        type: object
        required: [tool]
        properties:
          tool: { type: string }
          failed: { type: boolean }
          id:
            type: string
            description: >-
              Makes sending a list again safe. The run that was counted last, and those before it, are passed over.
    Turn:
      type: object
      required: [ended, stepsLeft, notes, answers]
      properties:
        turn: { type: string, description: From `begin`. The other three take it. }
        ended: { type: boolean, description: "Run no more work, and do not ask the model again." }
        stepsLeft: { type: integer, description: How many more times `notes` will let the model be asked. }
        notes:
          type: array
          description: They go at the end of the conversation in the user's name, and stay there.
          items:
            type: object
            required: [kind, text]
            properties:
              kind: { type: string, enum: [news, reminder] }
              text: { type: string }
        answers:
          type: array
          description: One for each call, in the same order.
          items:
            type: object
            required: [run, text]
            properties:
              run: { type: boolean, description: Run this work. Any other call has `text` as its result. }
              text: { type: string }
              stopped:
                type: string
                description: The code of why the call did not run. Give `text` as the framework's error or denial.
              mistake:
                type: boolean
                description: A plan call was refused for the model's own mistake, and not for the user's decision.
        checks:
          type: array
          description: No call has applied, and none may run. Send the same request again, with a verdict for each.
          items:
            type: object
            required: [key, item]
            properties:
              key: { type: string }
              item: { $ref: "#/components/schemas/Item" }
        stop:
          type: string
          description: What guarded work gets because of these plan calls, for a guard that runs elsewhere.
        activity:
          type: string
          enum: [working, waiting, idle]
          description: What the agent is now doing. The server has told the pages.
    Tool:
      type: object
      required: [name, description, parameters]
      properties:
        name: { type: string }
        description: { type: string }
        parameters: { type: object, description: A JSON Schema in the dialect that was asked for. }
        strict: { type: boolean }
