# The admin API. The build turns this into /api/v1/openapi.json and into the console's types.
# The server adds each operation's `x-access` from its route table.
openapi: 3.1.0
info:
  title: Countersign admin API
  version: "1"
  description: >-
    An object with no `required` list always has all its members. With the cookie, every call but a GET sends
    the sign-in's `csrf_token` as X-CSRF-Token. A call that no person made, such as a refresh, sends
    `X-Background: 1`, so that it does not keep an idle sign-in alive.
servers: [{url: /api/v1}]
security: [{token: []}, {cookie: []}]

x-parts:
  - &text {type: string}
  - &text_or_null {type: [string, "null"]}
  - &texts {type: array, items: *text}
  - &number {type: integer}
  - &number_or_null {type: [integer, "null"]}
  - &flag {type: boolean}
  - &time {type: string, format: date-time}
  - &time_or_null {type: [string, "null"], format: date-time}
  - &nothing {type: "null"}
  - &team {type: string, enum: [sales, front_desk]}
  - &teams {type: array, items: *team}
  - &role {type: string, enum: [operator, auditor, admin]}
  - &origin {type: string, enum: [faq, passage, model, rate, holding, greeting, follow_up, person]}
  - &intent
    type: string
    enum: [making_charges, exchange_value, rate_today, discount, quote, opt_out, compensation, refund, complaint,
           human, greeting, thanks, acknowledgement, other, foreign, no_text, unreadable, none]
  - &send_state {type: string, enum: [queued, sent, delivered, read, failed, unknown, recalled]}
  - &findings {type: array, items: {$ref: "#/components/schemas/Finding"}}
  - &sources {type: array, items: {$ref: "#/components/schemas/Source"}}
  - &hits {type: array, items: {$ref: "#/components/schemas/Hit"}}
  - &drafts {type: array, items: {$ref: "#/components/schemas/Draft"}}
  - &messages {type: array, items: {$ref: "#/components/schemas/Message"}}
  - &entries {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}
  - &concerns {type: array, items: {$ref: "#/components/schemas/Concern"}}
  - &attached
    oneOf: [*nothing, {type: object, properties: {id: *number, sha256: *text, mime_type: *text, filename: *text}}]
  - &slots {type: object, additionalProperties: *text}
  - &id {name: id, in: path, required: true, schema: *number}
  - &name {name: name, in: path, required: true, schema: *text}
  - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200}}
  - &cursor {name: cursor, in: query, schema: *text}
  - &path
    {name: path, in: query, required: true, schema: *text,
     description: "Below kb/faq, kb/facts, kb/rules or kb/cases; or config/style_card.yaml or config/blocklist.txt"}
  - &bytes {"*/*": {schema: {type: string, format: binary}}}
  - &problem {$ref: "#/components/responses/Problem"}
  - &done {200: {description: Done, content: {application/json: {schema: {type: object}}}}, default: *problem}
  - &download {200: {description: The file, content: *bytes}, default: *problem}
  - &redirect {302: {description: On to the next step}, default: *problem}
  - &session {description: The sign-in, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
  - &person {description: The person, content: {application/json: {schema: {$ref: "#/components/schemas/Person"}}}}
  - &draft {description: The draft, content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
  - &send {description: The send, content: {application/json: {schema: {$ref: "#/components/schemas/Send"}}}}
  - &message {description: The message, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
  - &file {description: The file, content: {application/json: {schema: {$ref: "#/components/schemas/FileContent"}}}}
  - &chat
    200: {description: The conversation, content: {application/json: {schema: {$ref: "#/components/schemas/Conversation"}}}}
    default: *problem
  - &share {type: [number, "null"], minimum: 0, maximum: 1}
  - &seconds {type: [number, "null"]}
  - &cause {type: string, enum: [outdated_knowledge, wrong_knowledge, model, staff, other]}
  - &period {from: *text, until: *text}
  - &quality
    replies: *number
    drafts_approved: {type: integer, description: Replies for which the software had offered a draft}
    first_pass_rate: *share
    edit_ratio: *share
    first_response_seconds: {type: object, properties: {median: *seconds, p90: *seconds, median_in_hours: *seconds, p90_in_hours: *seconds}}
    wrong_promises: *number
  - &named_quality {type: array, items: {type: object, properties: {<<: *quality, name: *text}}}
  - &spread {type: object, properties: {median: *seconds, p90: *seconds}}
  - &handling {count: *number, windows_missed: *number, claim_seconds: *spread, reply_seconds: *spread}
  - &use {model_calls: *number, timeouts: *number, failures: *number, cache_hits: *number, cache_hit_rate: *share}
  - &lesson
    question: *text
    answer: {type: [string, "null"], description: What a person last answered}
    conversation_id: *number
  - &digest_rows
    type: array
    description: The first 200
    items:
      type: object
      properties:
        {conversation_id: *number, channel: *text, customer: {type: object, properties: {id: *text, name: *text_or_null}},
         text: *text, at: *time_or_null, tags: *texts, open: *flag}
  - &report_query
    - {name: from, in: query, schema: {type: string, format: date}, description: "In the shop's time zone. By default 30 days, or for a digest one"}
    - {name: until, in: query, schema: {type: string, format: date}, description: "The last day included; today by default"}
    - {name: channel, in: query, schema: *text}
    - {name: team, in: query, schema: *team, description: "For quality, escalations and the most edited answers"}
    - {name: person, in: query, schema: *text, description: The same}
    - {name: format, in: query, schema: {type: string, enum: [json, csv]}}
  - &job {description: The job, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
  - &started {202: *job, default: *problem}
  - &closing {content: {application/json: {schema: {type: object, required: [], properties: {seen: *number}}}}}

paths:
  /openapi.json:
    get: {summary: This document, security: [], responses: *done}

  /setup:
    get:
      summary: How one can sign in
      security: []
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {
          needed: {type: boolean, description: There are no people yet},
          oidc: {type: [string, "null"], description: The label of the OpenID Connect button}}}}}}
    post:
      summary: Create the first admin, with the secret of the link that `serve` printed, and sign in
      security: []
      requestBody: {content: {application/json: {schema: {type: object, properties: {secret: *text, name: *text, password: *text}}}}}
      responses: {201: *session, default: *problem}
  /session:
    post:
      summary: Sign in with a name and password, or with a one-time link's secret
      description: If the person uses TOTP, gives 401 with `needs` set to `code` until one is sent. A recovery code works too.
      security: []
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {name: *text, password: *text, code: *text, link: *text}}}}}
      responses: {201: *session, default: *problem}
    get: {summary: Who you are, responses: {200: *session, default: *problem}}
    delete: {summary: End the sign-in or token that made the call, responses: *done}
  /oidc/start:
    get:
      summary: Begin an OpenID Connect sign-in
      security: []
      parameters: [{name: next, in: query, schema: *text, description: "The console's place to return to, such as /conversations/7"}]
      responses: *redirect
  /oidc/callback:
    get:
      summary: Where the provider returns. Goes on to the console, or to /#/sign-in?failed=expired|provider|no_role|name_taken|disabled
      security: []
      responses: *redirect
  /account/password:
    post:
      summary: Change your password, which ends your other sign-ins
      requestBody: {content: {application/json: {schema: {type: object, properties: {current: *text, password: *text}}}}}
      responses: *done
  /account/totp:
    post:
      summary: Begin to set up TOTP
      requestBody: {content: {application/json: {schema: {type: object, properties: {password: *text}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {secret: *text, uri: *text}}}}}
        default: *problem
    put:
      summary: Finish setting up TOTP with a first code. The recovery codes are shown only here
      requestBody: {content: {application/json: {schema: {type: object, properties: {code: *text}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {recovery_codes: *texts}}}}}
        default: *problem
  /policy:
    get:
      summary: What is required of a sign-in
      responses: &policy
        200: {description: OK, content: &policy_body {application/json: {schema: {type: object, properties: {require_totp: *flag}}}}}
        default: *problem
    put: {summary: Change it, requestBody: {content: *policy_body}, responses: *policy}
  /people:
    get:
      summary: Everyone
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Person"}}}}}}}
        default: *problem
    post:
      summary: Add a person
      requestBody: {content: {application/json: {schema: {type: object, required: [name, role, password], properties: {name: *text, role: *role, teams: *teams, password: *text}}}}}
      responses: {201: *person, default: *problem}
  /people/{name}:
    patch:
      summary: Change a person. Disabling ends their sign-ins, tokens and streams; a new password ends their sign-ins
      parameters: [*name]
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {role: *role, teams: *teams, disabled: *flag, password: *text, reset_totp: *flag}}}}}
      responses: {200: *person, default: *problem}
  /tokens:
    get:
      summary: Your valid tokens; for an admin, everyone's
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Token"}}}}}}}
        default: *problem
    post:
      summary: A new token for yourself, shown only here. It lasts 90 days unless `days` is given
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {label: *text, days: *number, read_only: *flag}}}}}
      responses:
        201: {description: OK, content: {application/json: {schema: {type: object, properties: {token: *text}}}}}
        default: *problem
  /tokens/{id}:
    delete: {summary: "End a token of yours; for an admin, anyone's", parameters: [*id], responses: *done}

  /status:
    get:
      summary: Customer messages stored, and acknowledged work not yet routed and drafted
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {received: *number, backlog: *number}}}}}
        default: *problem
  /events:
    get:
      summary: Server-sent events
      description: >-
        `changed` carries {"conversations": [ID], "everything": BOOLEAN, "arrivals": BOOLEAN}: what to read again, and
        whether a customer's message has made work. Each connection's first one says everything, so nothing is missed
        across a reconnect. `ended` says that the credential is no longer valid.
      responses: {200: {description: The stream, content: {text/event-stream: {schema: *text}}}, default: *problem}
  /queues:
    get:
      summary: How many conversations each queue holds
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {
          mine: *number, to_approve: *number, sales: *number, front_desk: *number, blocked: *number, attention: *number, done: *number}}}}}
        default: *problem
  /conversations:
    get:
      summary: A queue, most urgent first; or what `q` finds, as one page; or else all, newest first
      parameters:
        - {name: queue, in: query, schema: {type: string, enum: [all, mine, to_approve, sales, front_desk, blocked, attention, done]}}
        - {name: q, in: query, schema: *text, description: "Part of a name or number, or words of a message"}
        - *limit
        - *cursor
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Conversation"}}}}}}}
        default: *problem
  /conversations/{id}:
    get:
      summary: A conversation with its newest 1,000 messages. Pass `earlier` as `cursor` for older ones
      parameters: [*id, *limit, *cursor]
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/FullConversation"}}}}
        default: *problem
  /conversations/{id}/presence:
    post:
      summary: Say that you have it open, every 10 seconds, or that you have left. Gives the others who have
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {present: *flag}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {viewers: *texts}}}}}
        default: *problem
  /conversations/{id}/notes:
    post:
      summary: Add an internal note
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {text: *text}}}}}
      responses:
        201: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
        default: *problem
  /conversations/{id}/tags:
    put:
      summary: Set its tags
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {tags: *texts}}}}}
      responses: *chat
  /conversations/{id}/claim:
    post: {summary: Take it. 409 if someone else has, parameters: [*id], responses: *chat}
  /conversations/{id}/assign:
    post:
      summary: Give it to a person
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {user: *text}}}}}
      responses: *chat
  /conversations/{id}/transfer:
    post:
      summary: Give it to a team. It stays with sales while a price question is open
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {team: *team}}}}}
      responses: *chat
  /conversations/{id}/resolve:
    post: {summary: "Close it. With `seen`, 409 if the customer has written since", parameters: [*id], requestBody: *closing, responses: *chat}
  /conversations/{id}/no-reply:
    post: {summary: Close it as needing no reply, parameters: [*id], requestBody: *closing, responses: *chat}
  /conversations/{id}/drafts:
    post:
      summary: Write a draft, which replaces the pending one
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {
        text: *text,
        replaces: {type: [integer, "null"], description: "If given, 409 unless this is the pending draft; null for none"},
        sources: {type: array, items: *text, description: The `ref` of each inserted FAQ answer},
        media_id: {type: integer, description: An uploaded file; `text` is then its caption},
        template: {type: object, properties: {name: *text, language: *text, values: *slots}}}}}}}
      responses: {201: *draft, default: *problem}
  /conversations/{id}/redraft:
    post:
      summary: Ask for another draft. A model's comes later, as an event. 409 if there is nothing else to offer
      parameters: [*id]
      responses: *chat
  /conversations/{id}/media:
    post:
      summary: Upload a file of up to 16 MB to attach
      parameters: [*id, {name: filename, in: query, required: true, schema: *text}]
      requestBody: {content: *bytes}
      responses:
        201: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Media"}}}}
        default: *problem
  /conversations/{id}/export:
    get: {summary: "All that is stored of the customer, as a zip file", parameters: [*id], responses: *download}
  /conversations/{id}/erase:
    post:
      summary: Erase the customer. Under a hold it waits for the release
      parameters: [*id]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {deferred: *flag}}}}}
        default: *problem
  /conversations/{id}/hold:
    put:
      summary: Place a hold, which defers any erasure
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {reason: *text}}}}}
      responses: *done
    delete: {summary: "Release it, and carry out an erasure that waited", parameters: [*id], responses: *done}
  /media/{id}:
    get: {summary: "A file. Only pictures, sound and video are shown in place", parameters: [*id], responses: *download}
  /drafts/{id}/approve:
    post:
      summary: Approve this exact draft for sending
      description: >-
        `seen` is the newest customer message that you read. 409 if there is a newer one, or the draft is replaced,
        out of date or another person's decision. 422 with `findings` for banned wording, and for a person's
        unsourced figures until repeated with `acknowledge`.
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, required: [seen], properties: {seen: *number, acknowledge: *flag}}}}}
      responses: {200: *send, default: *problem}
  /drafts/{id}/recall:
    post: {summary: "Stop it while it is queued, and offer its text again as a draft", parameters: [*id], responses: {200: *send, default: *problem}}
  /drafts/{id}/reject:
    post:
      summary: Hand what it answered to the front desk
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {reason: *text}}}}}
      responses: {200: *draft, default: *problem}
  /drafts/{id}/open:
    post: {summary: "Say that a person is reading it, so that no late model answer replaces it", parameters: [*id], responses: {200: *draft, default: *problem}}
  /messages/{id}/intent:
    post:
      summary: Correct the router. `quote` says that it was a price question, `other` that it was not
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {intent: *intent}}}}}
      responses: {200: *message, default: *problem}
  /messages/{id}/outcome:
    post:
      summary: Settle a message whose outcome is unknown
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, properties: {arrived: *flag}}}}}
      responses: {200: *message, default: *problem}
  /messages/{id}/story:
    get:
      summary: How an approved message came to be sent
      parameters: [*id]
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Story"}}}}
        default: *problem

  /rates:
    get:
      summary: The displayed rates
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Rate"}}}}}}}
        default: *problem
  /rates/{name}:
    put:
      summary: Set a rate. 409 with `needs` set to `confirm` for a jump of over 20% or another unit
      parameters: [*name]
      requestBody: {content: {application/json: {schema: {type: object, required: [value, unit], properties: {value: *text, unit: *text, confirm: *flag}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Rate"}}}}
        default: *problem
    delete: {summary: Retire it, parameters: [*name], responses: *done}

  /kb/entries:
    get:
      summary: The knowledge in service
      parameters: [{name: q, in: query, schema: *text, description: Only entries that hold this text}, *limit, *cursor]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Entry"}}}}}}}
        default: *problem
  /kb/answers:
    get:
      summary: Valid FAQ answers to insert in a reply to this conversation, best first
      parameters:
        - {name: conversation, in: query, required: true, schema: *number}
        - {name: q, in: query, schema: *text, description: "If empty, the customer's open questions"}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: *hits}}}}}
        default: *problem
  /kb/try:
    post:
      summary: What would be drafted for a first message, and why. Nothing is stored
      requestBody: {content: {application/json: {schema: {type: object, required: [question], properties: {question: *text, channel: *text}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Trial"}}}}
        default: *problem
  /kb/check:
    get:
      summary: Files that cannot be read, and entries to look at
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {version: *text, embedded: *flag, faults: *texts, concerns: *concerns}}}}}
        default: *problem
  /kb/review:
    get:
      summary: Expired, expiring and long unchecked entries
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: *concerns}}}}}
        default: *problem
  /kb/confirm:
    post:
      summary: Vouch for an entry as it stands
      requestBody: {content: {application/json: {schema: {type: object, properties: {id: *text}}}}}
      responses: *done
  /kb/proposals:
    get:
      summary: Proposed FAQ entries that wait for an admin
      parameters: [*limit, *cursor]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Proposal"}}}}}}}
        default: *problem
    post:
      summary: Propose one
      requestBody: {content: {application/json: {schema: {type: object, required: [question, answer], properties: {question: *text, answer: *text, conversation_id: *number}}}}}
      responses:
        201: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Proposal"}}}}
        default: *problem
  /kb/proposals/{id}:
    delete: {summary: Discard it, parameters: [*id], responses: *done}
  /kb/proposals/{id}/accept:
    post:
      summary: Put it in service with this wording, one question to a line. An answer that states money needs `valid_until`
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, required: [question, answer], properties: {question: *text, answer: *text, valid_until: *text}}}}}
      responses: {200: *file, default: *problem}
  /files:
    get:
      summary: The knowledge files, the style card and the blocklist
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {type: object, properties: {path: *text, size: *number}}}}}}}}
        default: *problem
  /files/content:
    get: {summary: One of them, parameters: [*path], responses: {200: *file, default: *problem}}
    put:
      summary: Save it and put it in service. 422 naming the line if it is faulty; 409 if `digest` is not the current file's
      parameters: [*path]
      requestBody: {content: {application/json: {schema: {type: object, properties: {text: *text, digest: {type: [string, "null"], description: Null for a new file}}}}}}
      responses: {200: *file, default: *problem}
    delete: {summary: Delete a knowledge file, parameters: [*path], responses: *done}
  /files/upload:
    post:
      summary: Upload a knowledge file of up to 16 MB. 409 with `needs` set to `replace` if it exists
      parameters: [*path, {name: replace, in: query, schema: *flag}]
      requestBody: {content: *bytes}
      responses: {200: *file, default: *problem}
  /runs:
    get:
      summary: The run log, newest first
      parameters: [*limit, *cursor]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {type: object}}}}}}}
        default: *problem

  /channels:
    get:
      summary: Each channel, and why it is paused
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Channel"}}}}}}}
        default: *problem
  /channels/{name}/check:
    post:
      summary: Try the channel's credentials, messaging nobody
      parameters: [*name]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {failure: *text_or_null}}}}}
        default: *problem
  /channels/{name}/resume:
    post: {summary: Resume a paused channel now, parameters: [*name], responses: *done}
  /channels/{name}/templates:
    get:
      summary: The approved templates. Synced if older than ten minutes
      parameters: [*name, {name: refresh, in: query, schema: *flag}]
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {$ref: "#/components/schemas/Template"}}}}}}}
        default: *problem
  /model:
    get:
      summary: The models that are set, and how the last call went
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {
          chat: *text_or_null, embeddings: *text_or_null, failure: *text_or_null, last_answer_at: *time_or_null}}}}}
        default: *problem
  /router:
    get:
      summary: Why the last retrained router was refused, if it was
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {updates: *number, refusal: *text_or_null}}}}}
        default: *problem
  /notifiers:
    get:
      summary: Each alert target's health
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: {type: array, items: {type: object, properties: {
          name: *text, healthy: *flag, failure: *text_or_null, failing_since: *time_or_null, last_delivered_at: *time_or_null, waiting: *number}}}}}}}}
        default: *problem

  /reports/quality:
    get:
      summary: "The four measures, by day, channel, team and person"
      parameters: *report_query
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/QualityReport"}}}}
        default: *problem
  /reports/escalations:
    get:
      summary: "Escalations by reason, person and hour"
      parameters: *report_query
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/EscalationReport"}}}}
        default: *problem
  /reports/teaching:
    get:
      summary: What to teach it next
      parameters: *report_query
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TeachingReport"}}}}
        default: *problem
  /reports/usage:
    get:
      summary: "Model calls, and the billable replies of the last day's month"
      parameters: *report_query
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/UsageReport"}}}}
        default: *problem
  /reports/digest:
    get:
      summary: "Who asked what, and what is still open"
      parameters: *report_query
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Digest"}}}}
        default: *problem
  /messages/{id}/wrong-promise:
    put:
      summary: Flag a sent message as a wrong promise, which alerts the admin
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {type: object, required: [cause], properties: {cause: *cause, note: *text}}}}}
      responses: {200: *message, default: *problem}
    delete: {summary: Take the flag back, parameters: [*id], responses: {200: *message, default: *problem}}
  /kb/faq:
    post:
      summary: Add an FAQ entry, one question to a line; or with `replaces`, reword that answer. Money needs `valid_until`
      requestBody: {content: {application/json: {schema: {type: object, required: [answer], properties: {question: *text, answer: *text, valid_until: *text, replaces: *text}}}}}
      responses: {200: *file, default: *problem}
  /jobs/copy:
    post:
      summary: Begin to write copy. 409 if no chat model is set
      requestBody: {content: {application/json: {schema: {type: object, required: [kind, brief], properties: {
        kind: {type: string, enum: [post, announcement, teaser, outline, script]}, brief: *text, notes: *text,
        count: {type: integer, minimum: 1, maximum: 20}, channel: *text}}}}}
      responses: *started
  /jobs/summaries:
    post:
      summary: Begin to summarise up to 50 of a digest's conversations. 409 if no chat model is set
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {from: *text, until: *text, channel: *text}}}}}
      responses: *started
  /jobs/wording:
    post:
      summary: Begin to check `text`; or without it, the period's sent messages
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {text: *text, from: *text, until: *text, channel: *text}}}}}
      responses: *started
  /jobs/wording/upload:
    post:
      summary: "Begin to check a file: text, .docx or .xlsx"
      parameters: [{name: channel, in: query, schema: *text}]
      requestBody: {content: *bytes}
      responses: *started
  /jobs/{id}:
    get: {summary: Your job as it stands. It is kept for an hour, parameters: [*id], responses: {200: *job, default: *problem}}
    delete: {summary: "Cancel it, keeping what it has so far", parameters: [*id], responses: *done}

  /audit:
    get:
      summary: The log, newest first
      parameters:
        - {name: person, in: query, schema: *text}
        - {name: credential, in: query, schema: *text, description: "sign_in, token, or a credential's id"}
        - {name: conversation, in: query, schema: *number}
        - {name: customer, in: query, schema: *text, description: A customer's id}
        - {name: channel, in: query, schema: *text}
        - {name: kind, in: query, schema: *text}
        - {name: from, in: query, schema: {type: string, format: date}, description: In the shop's time zone}
        - {name: until, in: query, schema: {type: string, format: date}, description: The last day included}
        - *limit
        - *cursor
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {next: *text_or_null, items: *entries}}}}}
        default: *problem
  /audit/state:
    get:
      summary: The chain's head, its key and its latest checkpoint
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {
          entries: *number, head: *text, key: {type: string, description: PEM},
          checkpoint: {type: string, description: The line to keep elsewhere}, checkpoint_at: *time,
          unsigned: {type: integer, description: Entries since}, kinds: *texts}}}}}
        default: *problem
  /audit/verify:
    post:
      summary: Verify the log and the live tables
      requestBody: {content: {application/json: {schema: {type: object, required: [], properties: {checkpoints: {type: string, description: Text that holds saved checkpoints}}}}}}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: object, properties: {entries: *number, approvals: *number, fault: *text_or_null}}}}}
        default: *problem
  /audit/export:
    get:
      summary: The whole log, as signed JSON Lines or as CSV
      parameters: [{name: format, in: query, schema: {type: string, enum: [jsonl, csv]}}]
      responses: *download

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: countersign_session}
  responses:
    Problem: {description: An RFC 9457 problem, content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}}
  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: *text
        title: *text
        status: *number
        detail: *text
        findings: *findings
        needs: {type: string, enum: [code, totp, confirm, acknowledge, replace], description: What would let the call pass}
    Person:
      type: object
      properties: {name: *text, role: *role, teams: *teams, disabled: *flag, totp: *flag, oidc: *flag}
    Session:
      type: object
      properties:
        user: {$ref: "#/components/schemas/Person"}
        csrf_token: *text_or_null
        needs_totp: {type: boolean, description: Until it is set up only /session and /account work}
        time_zone: {type: [string, "null"], description: The shop's; null if it is the server's own}
        undo_seconds: *number
    Token:
      type: object
      properties: {id: *number, user: *text, label: *text, read_only: *flag, created_at: *time, ends_at: *time}
    Finding:
      type: object
      properties:
        kind:
          type: string
          enum: [price, offer, weight, unsupported_figure, unsupported_contact, banned_word, foreign_language, stock_claim,
                 internal_text, hidden_amount, too_long, not_a_reply, promise, unsourced_money, unsourced_figure,
                 possibly_answered]
        text: *text
        detail: *text
    Source:
      type: object
      description: As it stood when it was used. Notes, rules and cases are internal
      required: [type, ref, id, text]
      properties:
        {type: {type: string, enum: [faq, fact, note, rule, case, rate]}, ref: *text, id: *text, title: *text, text: *text,
         checked: *text, valid_until: *text}
    Hit:
      type: object
      properties: {source: {$ref: "#/components/schemas/Source"}, score: {type: number}}
    Media:
      type: object
      properties:
        {id: *number, state: {type: string, enum: [pending, stored, failed, erased]}, mime_type: *text,
         filename: *text_or_null, size: *number, cause: *text_or_null}
    Send:
      type: object
      properties: {message_id: *number, state: *send_state, due_at: *time}
    Message:
      type: object
      required: [id, direction, type, text, at, kind, about, context, fate, media]
      properties:
        id: *number
        direction: {type: string, enum: [in, out]}
        type: {type: string, description: The platform's name for it}
        text: *text
        at: *time
        kind:
          type: string
          enum: [words, attachment, order, gesture, event, unreadable, echo, history]
          description: An echo was sent from the business's phone app, outside the gate
        about: {type: [integer, "null"], description: "The message that it quotes, edits or reacts to"}
        context: *text_or_null
        fate: {type: string, enum: [stands, replaced, revoked, erased]}
        media: {oneOf: [*nothing, {$ref: "#/components/schemas/Media"}]}
        intent: *intent
        open: {type: boolean, description: Still waits for an answer}
        detail: {type: [string, "null"], description: The platform's own form}
        state: *send_state
        cause: *text_or_null
        draft_id: *number
        wrong_promise: {oneOf: [*nothing, {type: object, properties: {cause: *cause, note: *text, flagged_by: *text}}]}
        approved_by: *text_or_null
        template: *text_or_null
        file: *attached
        ai: *flag
    Draft:
      type: object
      properties:
        id: *number
        conversation_id: *number
        parent_id: *number_or_null
        state: {type: string, enum: [pending, replaced, rejected, approved, blocked]}
        text: *text
        parts:
          type: array
          description: The text, cut at its figures
          items:
            type: object
            properties:
              text: *text
              figure: {type: [string, "null"], description: Its kind}
              source: {type: [integer, "null"], description: The index in `sources` of what supports it}
        original: {type: [string, "null"], description: The prepared text that a person's draft replaced}
        origin: *origin
        author: *text_or_null
        answers: {type: array, items: *number}
        sources: *sources
        needs_sales: *flag
        obstacle: {type: [string, "null"], description: Why it cannot be approved now}
        findings: *findings
        high_risk: *flag
        sample: {type: boolean, description: Rests on a starter's unconfirmed text}
        model: {type: [string, "null"], description: How the call to the model went}
        created_at: *time
        template: *text_or_null
        file: *attached
        ai: *flag
    Escalation:
      type: object
      required: [id, team, reason, assignee, opened_at, claimed_at, first_reply_at, ends_at]
      properties:
        id: *number
        team: *team
        reason:
          type: string
          description: >-
            An intent, a topic of the style card, or unknown, blocked_draft, stock, draft_rejected, recalled, reply,
            send_failed, send_unknown, claimed or transferred
        assignee: *text_or_null
        opened_at: *time
        claimed_at: *time_or_null
        first_reply_at: *time_or_null
        ends_at: {type: [string, "null"], description: Null while the customer waits}
        known:
          type: object
          properties: {slots: *slots, questions: *texts, figures: {type: array, items: {type: object, properties: {kind: *text, text: *text}}}}
    Conversation:
      type: object
      properties: &conversation
        id: *number
        channel: *text
        scope: {type: [string, "null"], description: "Set if it cannot be answered: a group, another number, platform or erased"}
        customer: {type: object, properties: {id: *text, name: *text_or_null}}
        language: *text_or_null
        preview: {type: string, description: "The start of the newest message, or of the one that a search found"}
        waiting_since: *time_or_null
        window_ends_at: *time_or_null
        replies_left: *number_or_null
        opted_out: {type: string, enum: [none, marketing, everything]}
        updated_at: *time
        open: *flag
        attention: {type: boolean, description: A send has failed or its outcome is unknown}
        tags: *texts
        last_send: {oneOf: [*nothing, {$ref: "#/components/schemas/Send"}]}
        draft: {oneOf: [*nothing, {type: object, properties: {id: *number, text: *text, origin: *origin, needs_sales: *flag}}]}
        escalation: {oneOf: [*nothing, {$ref: "#/components/schemas/Escalation"}]}
    FullConversation:
      type: object
      properties:
        <<: *conversation
        draft: {oneOf: [*nothing, {$ref: "#/components/schemas/Draft"}]}
        messages: *messages
        earlier: *text_or_null
        topic: *text_or_null
        slots: *slots
        follow_ups: *number
        summary: *texts
        blocked_drafts: *drafts
        notes: {type: array, items: {$ref: "#/components/schemas/Note"}}
        viewers: {type: array, items: *text, description: The others who have it open}
        hold: {oneOf: [*nothing, {type: object, properties: {reason: *text, at: *time, erasure_waits: *flag}}]}
    Note:
      type: object
      properties: {id: *number, author: *text, text: *text, at: *time}
    Rate:
      type: object
      properties:
        {name: *text, value: *text, unit: *text, set_by: *text, set_at: *time, fresh: *flag, stale_at: *time,
         line: {type: string, description: As a customer would read it}}
    Entry:
      type: object
      properties:
        id: *text
        type: {type: string, enum: [faq, fact, note, rule, case]}
        file: {type: string, description: Its path in the instance folder}
        valid_from: *text
        valid_until: *text
        checked: *text
        channels: *texts
        version: *text
        owner: *text
        questions: *texts
        answers: *texts
        chunks: {type: array, items: {type: object, properties: {line: *number, title: *text, overlap: *text, text: *text, marks: *texts}}}
    Concern:
      type: object
      properties:
        kind:
          type: string
          enum: [withheld, unused_answer, unknown_channel, duplicate_question, conflicting_figures, missing_metadata, sample,
                 expired, expiring, unchecked]
        id: *text
        owner: *text
        file: *text
        line: *number
        detail: *text
    Trial:
      type: object
      properties:
        intent: *intent
        language: *text
        team: {oneOf: [*nothing, *team], description: Who it would be escalated to}
        draft: {oneOf: [*nothing, {type: object, properties: {text: *text, origin: *origin, sources: *sources}}]}
        blocked: {oneOf: [*nothing, {type: object, properties: {text: *text, findings: *findings}}]}
        model: {type: [string, "null"], description: How the call to the model went}
        hits: *hits
        least_faq_score: {type: number, description: From this score on an FAQ entry is drafted}
    Proposal:
      type: object
      properties: {id: *number, question: *text, answer: *text, author: *text, conversation_id: *number_or_null, at: *time}
    FileContent:
      type: object
      properties: {path: *text, digest: *text, text: {type: [string, "null"], description: "Null for a workbook, or a file too large to edit here"}}
    Channel:
      type: object
      properties:
        name: *text
        type: *text
        max_characters: *number_or_null
        max_bytes: *number_or_null
        takes_documents: *flag
        paused: {oneOf: [*nothing, {type: object, properties: {cause: *text, since: *time, retry_at: *time}}]}
    Template:
      type: object
      properties:
        name: *text
        language: *text
        category: *text
        text: {type: string, description: With its placeholders}
        fields: {type: array, items: *text, description: "Such as body.1, header.name or button.0.1"}
        unsupported: *text_or_null
    AuditEntry:
      type: object
      properties:
        seq: *number
        at: *time
        kind: *text
        by:
          oneOf:
            - *nothing
            - type: object
              properties:
                {user: *number, name: *text, role: *role, sales: *flag,
                 credential: {type: object, properties: {id: *number, kind: *text, issued_by: *text}}}
        conversation: *number_or_null
        details: {type: object, additionalProperties: true, description: "An outgoing message's entries name it as `message`"}
        hash: *text
        channel: *text_or_null
        customer: {type: [string, "null"], description: Looked up now; the log itself names no customer}
    Story:
      type: object
      properties:
        message: {$ref: "#/components/schemas/Message"}
        conversation: {$ref: "#/components/schemas/Conversation"}
        recipient: {type: string, description: As approved}
        questions: {<<: *messages, description: "What it answered, and the newest message that the approver had seen"}
        drafts: {<<: *drafts, description: "Oldest first, blocked ones included; the last was approved"}
        acknowledged: {type: array, items: *text, description: Unsourced figures that the approver vouched for}
        entries: {<<: *entries, description: "Oldest first, from the question to the delivery"}
        fault: {type: [string, "null"], description: Set if the stored approval does not match the log}
    QualityReport:
      type: object
      properties:
        <<: [*period, *quality]
        days: {type: array, items: {type: object, properties: {<<: *quality, day: *text}}}
        channels: *named_quality
        teams: *named_quality
        people: *named_quality
        flagged:
          type: array
          items: {type: object, properties: {message_id: *number, conversation_id: *number, text: *text, sent_at: *time, cause: *cause, note: *text, flagged_by: *text}}
    EscalationReport:
      type: object
      properties:
        <<: [*period, *handling]
        items: {type: array, items: {type: object, properties: {<<: *handling, reason: *text}}}
        next: *text_or_null
        people: {type: array, items: {type: object, properties: {<<: *handling, name: *text}}}
        hours: {type: array, items: {type: object, properties: {hour: *number, count: *number}}}
    TeachingReport:
      type: object
      description: What the FAQ now answers is left out of each list
      properties:
        <<: *period
        questions_read: {type: integer, description: "The newest 5,000 at most"}
        drafts_blocked: *number
        unanswered: {type: array, items: {type: object, properties: {<<: *lesson, count: *number, wordings: *texts}}}
        blocked: {type: array, items: {type: object, properties: {<<: *lesson, findings: *findings, at: *time}}}
        edited:
          type: array
          items:
            type: object
            properties:
              {<<: *lesson, count: *number, id: *text, before: *text,
               replaces: {type: [string, "null"], description: "For POST /kb/faq, if it is an FAQ answer"}}
    UsageReport:
      type: object
      properties:
        <<: [*period, *use]
        purposes: {type: array, items: {type: object, properties: {<<: *use, name: {type: string, enum: [reply, trial, copy, digest, wording]}}}}
        month: *text
        billing:
          type: array
          description: Delivered messages on each WhatsApp channel
          items: {type: object, properties: {name: *text, replies: *number, templates: *number, free: *number, billable: *number}}
    Digest:
      type: object
      properties:
        <<: *period
        counts: {type: object, properties: {messages: *number, conversations: *number, asked: *number, price: *number, complaints: *number, open: *number}}
        asked: *digest_rows
        price: *digest_rows
        complaints: *digest_rows
        open: *digest_rows
    Job:
      type: object
      properties:
        id: *number
        state: {type: string, enum: [running, done, cancelled, failed]}
        done: *number
        total: *number
        note: {type: [string, "null"], description: "Why it failed, or what it left out"}
        text: {type: [string, "null"], description: The text that a wording check read}
        variants: *texts
        blocked: {type: array, items: {type: object, properties: {findings: *findings}}}
        summaries: {type: array, items: {type: object, properties: {conversation_id: *number, text: *text}}}
        findings:
          type: array
          items:
            type: object
            properties:
              kind: {type: string, enum: [banned_word, absolute_claim, unsourced_figure, unsourced_contact, outdated_figure, missing_notice, promise, typo]}
              text: *text
              line: *number
              column: {type: integer, description: "From 1, in code points"}
              cell: {type: [string, "null"], description: "In a workbook, such as Prices!C7"}
              detail: *text
              message_id: *number_or_null
              conversation_id: *number_or_null
