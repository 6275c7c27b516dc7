openapi: 3.1.0
info:
  title: Counterfoil
  version: '1'
  description: Memory for AI agents that can prove what it did. /v1 is also served under /api/v1.
paths:
  /developers/openapi.yaml:
    get:
      operationId: get_developers_openapi
      tags:
      - Service
      summary: Get this description, at its second address
      description: Needs no credential.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
        '400':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /health:
    get:
      operationId: get_health
      tags:
      - Service
      summary: Check that the service is up
      description: It answers once the model is loaded and requests can be served. Needs no credential.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /openapi.yaml:
    get:
      operationId: get_openapi
      tags:
      - Service
      summary: Get this description
      description: Needs no credential.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
        '400':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/ingest:
    get:
      operationId: list_jobs
      tags:
      - Ingest
      summary: List ingest jobs, newest first
      description: Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: stage
        in: query
        required: false
        description: Stages, separated by commas.
        schema:
          default: []
          items:
            type: string
          type: array
      - name: scope
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          maxLength: 512
          type: string
      - name: limit
        in: query
        required: false
        description: A page ends at 100 jobs.
        schema:
          default: 25
          minimum: 1
          type: integer
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobList'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/ingest/{job_id}:
    get:
      operationId: get_job
      tags:
      - Ingest
      summary: Get an ingest job
      description: Ask again after `poll_after_ms`, until it is `terminal`. Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: job_id
        in: path
        required: true
        schema:
          type: string
      - name: scope
        in: query
        required: false
        description: With it, another scope's id is a 404.
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IngestJob'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/ingest/{job_id}/retry:
    post:
      operationId: retry_job
      tags:
      - Ingest
      summary: Queue a job again
      description: For one that has failed, has stalled, or has stood still for 15 minutes. Any other answers 409 `job_not_retryable`.
        Needs a key that is not narrowed to `memory.read`, or the session of anyone but a viewer.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: job_id
        in: path
        required: true
        schema:
          type: string
      - name: scope
        in: query
        required: false
        description: With it, another scope's id is a 404.
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IngestJob'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/keys:
    post:
      operationId: create_key
      tags:
      - Keys
      summary: Create a key
      description: Only its hash is stored, so this is the one time that it is shown. Needs an owner's or admin's session,
        or a `workspace.admin` key.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyCreated'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyIn'
  /v1/memories:
    post:
      operationId: add_memory
      tags:
      - Memories
      summary: Add a memory
      description: It is durable on return, and searchable once its job is `done`. A duplicate answers 200 with the original's
        ids. Needs a key that is not narrowed to `memory.read`, or the session of anyone but a viewer.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryAccepted'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryAccepted'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '402':
          $ref: '#/components/responses/OverPlan'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '423':
          $ref: '#/components/responses/Paused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
        '422':
          $ref: '#/components/responses/ValidationFailure'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemoryIn'
    get:
      operationId: list_memories
      tags:
      - Memories
      summary: List ready memories, newest first
      description: Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: q
        in: query
        required: false
        description: Words, "quoted phrases", OR and -word.
        schema:
          maxLength: 2000
          type: string
      - name: namespace_id
        in: query
        required: false
        description: Ids or names, separated by commas.
        schema:
          default: []
          items:
            type: string
          maxItems: 100
          type: array
      - name: scope
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: user_id
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: agent_id
        in: query
        required: false
        description: An id or a name.
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: app_id
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: run_id
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - name: include_playground
        in: query
        required: false
        schema:
          default: false
          type: boolean
      - name: limit
        in: query
        required: false
        schema:
          default: 25
          maximum: 100
          minimum: 1
          type: integer
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          maxLength: 512
          type: string
      - name: page
        in: query
        required: false
        description: From 1, up to offset 10000. Not with `cursor`.
        schema:
          minimum: 1
          type: integer
      - name: sort
        in: query
        required: false
        schema:
          const: newest
          default: newest
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryList'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
        '422':
          $ref: '#/components/responses/ValidationFailure'
  /v1/memories/batch:
    post:
      operationId: add_batch
      tags:
      - Memories
      summary: Add up to 100 memories
      description: Their order is their order in the run. A wrong one gets an error in its place, and the others are stored.
        Needs a key that is not narrowed to `memory.read`, or the session of anyone but a viewer.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAccepted'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '402':
          $ref: '#/components/responses/OverPlan'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '423':
          $ref: '#/components/responses/Paused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchIn'
  /v1/memories/export:
    get:
      operationId: export_memories
      tags:
      - Memories
      summary: Export memories, a page at a time
      description: Ready and pending ones alike. Follow `next_cursor` until it is null. Needs a key not narrowed to `memory.read`
        or `memory.write`, or an owner's or admin's session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          maxLength: 512
          type: string
      - name: limit
        in: query
        required: false
        description: A page ends at 500 rows, or near 4 MiB.
        schema:
          default: 100
          minimum: 1
          type: integer
      - name: namespace_id
        in: query
        required: false
        description: Ids or names, separated by commas.
        schema:
          default: []
          items:
            type: string
          maxItems: 100
          type: array
      - name: scope
        in: query
        required: false
        schema:
          maxLength: 512
          minLength: 1
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryExport'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/memories/import:
    post:
      operationId: import_memories
      tags:
      - Memories
      summary: Import a page of an export
      description: It answers as a batch does. Sending a page again stores nothing twice. Needs a key that is not narrowed
        to `memory.read`, or the session of anyone but a viewer.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAccepted'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '402':
          $ref: '#/components/responses/OverPlan'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '423':
          $ref: '#/components/responses/Paused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportIn'
  /v1/memories/search:
    post:
      operationId: search_memories
      tags:
      - Search
      summary: Search memories by meaning and by keyword
      description: Filters apply before the cut to `k`. No hit is returned unless the search's own receipt has been committed.
        Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemorySearchResult'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchIn'
  /v1/memories/{memory_id}:
    get:
      operationId: get_memory
      tags:
      - Memories
      summary: Get a memory, with its whole content
      description: Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: memory_id
        in: path
        required: true
        schema:
          type: string
      - name: scope
        in: query
        required: false
        description: With it, another scope's id is a 404.
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
    delete:
      operationId: delete_memory
      tags:
      - Memories
      summary: Delete a memory
      description: It is gone at once from every read. Needs a key that is not narrowed to `memory.read`, or the session of
        anyone but a viewer.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: memory_id
        in: path
        required: true
        schema:
          type: string
      - name: scope
        in: query
        required: false
        description: With it, another scope's id is a 404.
        schema:
          maxLength: 512
          minLength: 1
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoryDeleted'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/namespaces:
    get:
      operationId: list_namespaces
      tags:
      - Namespaces
      summary: List namespaces, by name
      description: A key sees those that it is bound to, and a session sees all. Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          maxLength: 512
          type: string
      - name: limit
        in: query
        required: false
        schema:
          default: 1000
          maximum: 1000
          minimum: 1
          type: integer
      - name: include
        in: query
        required: false
        description: Adds `memory_count` and `last_activity_at`.
        schema:
          const: stats
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NamespaceList'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      operationId: create_namespace
      tags:
      - Namespaces
      summary: Create a namespace
      description: Needs an owner's or admin's session, or a `workspace.admin` key. Manages namespaces.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - $ref: '#/components/parameters/Idempotency-Key'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Namespace'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NamespaceIn'
  /v1/namespaces/{namespace_id}:
    get:
      operationId: get_namespace
      tags:
      - Namespaces
      summary: Get a namespace
      description: Needs a key or a session.
      security:
      - bearer: []
      - apiKey: []
      - session: []
      parameters:
      - name: namespace_id
        in: path
        required: true
        schema:
          type: string
      - $ref: '#/components/parameters/x-agentics-agent'
      - $ref: '#/components/parameters/x-agentics-run'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Namespace'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/session:
    post:
      operationId: sign_in
      tags:
      - Session
      summary: Sign in, and get a session cookie
      description: Needs no credential.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignIn'
    get:
      operationId: get_session
      tags:
      - Session
      summary: Get the current session
      description: Needs a session.
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
    delete:
      operationId: sign_out
      tags:
      - Session
      summary: Sign out
      description: Needs a session.
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedOut'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/Unavailable'
components:
  schemas:
    BatchAccepted:
      properties:
        data:
          description: One for each memory sent, in order.
          items:
            anyOf:
            - $ref: '#/components/schemas/MemoryAccepted'
            - $ref: '#/components/schemas/Failure'
          type: array
      required:
      - data
      title: BatchAccepted
      type: object
    BatchIn:
      properties:
        memories:
          items:
            $ref: '#/components/schemas/MemoryIn'
          maxItems: 100
          minItems: 1
          type: array
        approval_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - memories
      title: BatchIn
      type: object
    Comparison:
      additionalProperties: false
      description: All that are given must hold. A list in the metadata matches when one of its values does.
      properties:
        in:
          anyOf:
          - items:
              anyOf:
              - type: string
              - type: boolean
              - type: integer
              - type: number
              - type: 'null'
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
        ne:
          anyOf:
          - type: string
          - type: boolean
          - type: integer
          - type: number
          - type: 'null'
          default: null
          description: Also holds where the key is missing.
        gt:
          anyOf:
          - type: string
          - type: number
          default: null
        gte:
          anyOf:
          - type: string
          - type: number
          default: null
        lt:
          anyOf:
          - type: string
          - type: number
          default: null
        lte:
          anyOf:
          - type: string
          - type: number
          default: null
        exists:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
      title: Comparison
      type: object
    ExportedMemory:
      properties:
        id:
          type: string
        namespace_id:
          type: string
        content_hash:
          description: The SHA-256 of the stored content.
          type: string
        metadata:
          additionalProperties: true
          type: object
        source:
          anyOf:
          - type: string
          - type: 'null'
        provenance:
          $ref: '#/components/schemas/Provenance'
        playground:
          type: boolean
        status:
          enum:
          - pending
          - ready
          - failed
          type: string
        lifecycle:
          enum:
          - active
          - superseded
          - deleted
          - redacted
          type: string
        version:
          type: integer
        scope:
          anyOf:
          - type: string
          - type: 'null'
        path:
          anyOf:
          - type: string
          - type: 'null'
        bucket:
          type: string
        memory_type:
          type: string
        receipt_id:
          description: The receipt of the write that made this version.
          type: string
        receipt_hash:
          type: string
        occurred_at:
          format: date-time
          type: string
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        content:
          type: string
        logic_path:
          anyOf:
          - type: string
          - type: 'null'
        team_id:
          anyOf:
          - type: string
          - type: 'null'
        semantic_key:
          anyOf:
          - type: string
          - type: 'null'
        importance:
          type: number
        confidence:
          type: number
        speaker:
          anyOf:
          - type: string
          - type: 'null'
        claimed_provenance:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
        superseded_by:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        namespace:
          description: The namespace's name, by which an import into another workspace finds it.
          type: string
        dedupe:
          description: False where the memory may have been stored beside one with the same text.
          type: boolean
      required:
      - id
      - namespace_id
      - content_hash
      - metadata
      - source
      - provenance
      - playground
      - status
      - lifecycle
      - version
      - scope
      - path
      - bucket
      - memory_type
      - receipt_id
      - receipt_hash
      - occurred_at
      - created_at
      - updated_at
      - content
      - logic_path
      - team_id
      - semantic_key
      - importance
      - confidence
      - speaker
      - claimed_provenance
      - superseded_by
      - expires_at
      - namespace
      - dedupe
      title: ExportedMemory
      type: object
    Failure:
      description: The envelope of every error.
      properties:
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - error
      title: Failure
      type: object
    FieldProblem:
      properties:
        loc:
          description: '`body`, `query` or `header`, then the way to the field.'
          items:
            anyOf:
            - type: string
            - type: integer
          type: array
        msg:
          type: string
        type:
          type: string
      required:
      - loc
      - msg
      - type
      title: FieldProblem
      type: object
    Filters:
      additionalProperties: false
      properties:
        metadata:
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Comparison'
            - type: string
            - type: boolean
            - type: integer
            - type: number
            - type: 'null'
          default: {}
          description: Each key, taken literally, to a value or to comparisons.
          maxProperties: 50
          type: object
        source:
          anyOf:
          - maxLength: 2048
            type: string
          - type: 'null'
          default: null
        user_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        agent_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: An id or a name.
        app_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        run_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        path:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        bucket:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        scope:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        team_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        memory_type:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: '`occurred_at` is at or after this.'
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: '`occurred_at` is at or before this.'
        include_playground:
          default: false
          type: boolean
      title: Filters
      type: object
    Health:
      properties:
        status:
          const: ok
          default: ok
          type: string
      required:
      - status
      title: Health
      type: object
    Hit:
      properties:
        memory_id:
          type: string
        namespace_id:
          type: string
        content:
          description: The memory's best passage.
          type: string
        truncated:
          description: The memory holds more than `content`.
          type: boolean
        location:
          $ref: '#/components/schemas/Location'
          description: Where the passage is, in a document that has pages or headings.
        score:
          maximum: 1
          minimum: 0
          type: number
        why:
          $ref: '#/components/schemas/Why'
        receipt_id:
          type: string
        receipt_hash:
          type: string
        metadata:
          additionalProperties: true
          type: object
        source:
          anyOf:
          - type: string
          - type: 'null'
        scope:
          anyOf:
          - type: string
          - type: 'null'
        path:
          anyOf:
          - type: string
          - type: 'null'
        provenance:
          $ref: '#/components/schemas/Provenance'
        occurred_at:
          format: date-time
          type: string
        created_at:
          format: date-time
          type: string
      required:
      - memory_id
      - namespace_id
      - content
      - truncated
      - location
      - score
      - why
      - receipt_id
      - receipt_hash
      - metadata
      - source
      - scope
      - path
      - provenance
      - occurred_at
      - created_at
      title: Hit
      type: object
    ImportIn:
      properties:
        format:
          const: agentics-memories/1
          type: string
        data:
          items:
            $ref: '#/components/schemas/ImportedMemory'
          maxItems: 1000
          type: array
        namespace:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Where every row goes. Left out, each goes to the namespace in reach that has its id or else its name,
            and failing that to the default.
        approval_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - format
      - data
      title: ImportIn
      type: object
    ImportedMemory:
      description: A row of an export. It gets a new id, and its provenance is kept as `claimed_provenance`.
      properties:
        namespace:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: An id or a name. Left out, the default namespace.
        metadata:
          additionalProperties: true
          default: {}
          description: Up to 65536 bytes as JSON.
          type: object
        source:
          anyOf:
          - maxLength: 2048
            type: string
          - type: 'null'
          default: null
        playground:
          default: false
          description: A test memory, left out of lists and searches unless asked for.
          type: boolean
        scope:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: The end user or project that it belongs to.
        occurred_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: When it happened. Left out, the time of the write.
        path:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        logic_path:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        bucket:
          default: public
          maxLength: 512
          minLength: 1
          type: string
        team_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        memory_type:
          default: semantic
          maxLength: 512
          minLength: 1
          type: string
        semantic_key:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Supersedes the live memory that has this key in the same namespace and scope.
        importance:
          default: 0.5
          maximum: 1
          minimum: 0
          type: number
        confidence:
          default: 1.0
          maximum: 1
          minimum: 0
          type: number
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: From then on the memory counts as deleted.
        provenance:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
          description: Kept as `claimed_provenance`. It never touches the real one.
        dedupe:
          default: true
          description: False stores the memory even if the same one is there.
          type: boolean
        approval_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: From a 409 `approval_required`, once approved.
        content:
          description: Up to 1048576 bytes of UTF-8.
          type: string
        id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        namespace_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        speaker:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        claimed_provenance:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
        created_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - content
      title: ImportedMemory
      type: object
    IngestJob:
      properties:
        job_id:
          type: string
        memory_id:
          type: string
        namespace_id:
          type: string
        stage:
          enum:
          - queued
          - extracting
          - chunking
          - embedding
          - indexing
          - done
          - failed
          type: string
        stage_timestamps:
          additionalProperties:
            format: date-time
            type: string
          propertyNames:
            enum:
            - queued
            - extracting
            - chunking
            - embedding
            - indexing
            - done
            - failed
          type: object
        failed_stage:
          anyOf:
          - enum:
            - queued
            - extracting
            - chunking
            - embedding
            - indexing
            - done
            - failed
            type: string
          - type: 'null'
        failure_reason:
          anyOf:
          - type: string
          - type: 'null'
        attempts:
          type: integer
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        stalled:
          description: Unfinished four hours after it was queued.
          type: boolean
        terminal:
          type: boolean
        poll_after_ms:
          anyOf:
          - type: integer
          - type: 'null'
          description: How long to wait before asking again. Null if terminal or stalled.
      required:
      - job_id
      - memory_id
      - namespace_id
      - stage
      - stage_timestamps
      - failed_stage
      - failure_reason
      - attempts
      - created_at
      - updated_at
      - stalled
      - terminal
      - poll_after_ms
      title: IngestJob
      type: object
    JobList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/ListedJob'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Send as `cursor` for the next page. Null on the last.
      required:
      - data
      - next_cursor
      title: JobList
      type: object
    KeyCreated:
      properties:
        id:
          type: string
        name:
          type: string
        key:
          description: Shown only this once.
          type: string
        scopes:
          items:
            enum:
            - memory.read
            - memory.write
            - memory.erase
            - workspace.admin
            type: string
          type: array
        namespace_ids:
          items:
            type: string
          type: array
        dialect:
          enum:
          - a
          - b
          type: string
        created_at:
          format: date-time
          type: string
        receipt_id:
          type: string
      required:
      - id
      - name
      - key
      - scopes
      - namespace_ids
      - dialect
      - created_at
      - receipt_id
      title: KeyCreated
      type: object
    KeyIn:
      properties:
        name:
          maxLength: 64
          minLength: 1
          type: string
        scopes:
          default: []
          description: Without any, the key reads, writes and exports.
          items:
            enum:
            - memory.read
            - memory.write
            - memory.erase
            - workspace.admin
            type: string
          maxItems: 16
          type: array
        namespace_ids:
          anyOf:
          - items:
              maxLength: 512
              minLength: 1
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
          description: Ids or names. Left out, the default namespace.
        dialect:
          default: a
          enum:
          - a
          - b
          type: string
      required:
      - name
      title: KeyIn
      type: object
    ListedJob:
      properties:
        job_id:
          type: string
        memory_id:
          type: string
        namespace_id:
          type: string
        stage:
          enum:
          - queued
          - extracting
          - chunking
          - embedding
          - indexing
          - done
          - failed
          type: string
        stage_timestamps:
          additionalProperties:
            format: date-time
            type: string
          propertyNames:
            enum:
            - queued
            - extracting
            - chunking
            - embedding
            - indexing
            - done
            - failed
          type: object
        failed_stage:
          anyOf:
          - enum:
            - queued
            - extracting
            - chunking
            - embedding
            - indexing
            - done
            - failed
            type: string
          - type: 'null'
        failure_reason:
          anyOf:
          - type: string
          - type: 'null'
        attempts:
          type: integer
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        stalled:
          description: Unfinished four hours after it was queued.
          type: boolean
        terminal:
          type: boolean
        poll_after_ms:
          anyOf:
          - type: integer
          - type: 'null'
          description: How long to wait before asking again. Null if terminal or stalled.
        source:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        label:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The start of the memory's text, while the caller can read it.
      required:
      - job_id
      - memory_id
      - namespace_id
      - stage
      - stage_timestamps
      - failed_stage
      - failure_reason
      - attempts
      - created_at
      - updated_at
      - stalled
      - terminal
      - poll_after_ms
      - source
      - label
      title: ListedJob
      type: object
    Location:
      properties:
        page:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        heading:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: Location
      type: object
    Memory:
      properties:
        id:
          type: string
        namespace_id:
          type: string
        content_hash:
          description: The SHA-256 of the stored content.
          type: string
        metadata:
          additionalProperties: true
          type: object
        source:
          anyOf:
          - type: string
          - type: 'null'
        provenance:
          $ref: '#/components/schemas/Provenance'
        playground:
          type: boolean
        status:
          enum:
          - pending
          - ready
          - failed
          type: string
        lifecycle:
          enum:
          - active
          - superseded
          - deleted
          - redacted
          type: string
        version:
          type: integer
        scope:
          anyOf:
          - type: string
          - type: 'null'
        path:
          anyOf:
          - type: string
          - type: 'null'
        bucket:
          type: string
        memory_type:
          type: string
        receipt_id:
          description: The receipt of the write that made this version.
          type: string
        receipt_hash:
          type: string
        occurred_at:
          format: date-time
          type: string
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        content:
          type: string
        logic_path:
          anyOf:
          - type: string
          - type: 'null'
        team_id:
          anyOf:
          - type: string
          - type: 'null'
        semantic_key:
          anyOf:
          - type: string
          - type: 'null'
        importance:
          type: number
        confidence:
          type: number
        speaker:
          anyOf:
          - type: string
          - type: 'null'
        claimed_provenance:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
        superseded_by:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - id
      - namespace_id
      - content_hash
      - metadata
      - source
      - provenance
      - playground
      - status
      - lifecycle
      - version
      - scope
      - path
      - bucket
      - memory_type
      - receipt_id
      - receipt_hash
      - occurred_at
      - created_at
      - updated_at
      - content
      - logic_path
      - team_id
      - semantic_key
      - importance
      - confidence
      - speaker
      - claimed_provenance
      - superseded_by
      - expires_at
      title: Memory
      type: object
    MemoryAccepted:
      properties:
        job_id:
          type: string
        memory_id:
          type: string
        duplicate:
          description: The same memory was there already. The ids are the original's.
          type: boolean
        stage:
          enum:
          - queued
          - extracting
          - chunking
          - embedding
          - indexing
          - done
          - failed
          type: string
        receipt_id:
          type: string
      required:
      - job_id
      - memory_id
      - duplicate
      - stage
      - receipt_id
      title: MemoryAccepted
      type: object
    MemoryDeleted:
      properties:
        id:
          type: string
        deleted:
          const: true
          default: true
          type: boolean
        receipt_id:
          type: string
      required:
      - id
      - deleted
      - receipt_id
      title: MemoryDeleted
      type: object
    MemoryExport:
      properties:
        data:
          items:
            $ref: '#/components/schemas/ExportedMemory'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Send as `cursor` for the next page. Null on the last.
        format:
          const: agentics-memories/1
          default: agentics-memories/1
          type: string
        receipt_id:
          type: string
      required:
      - data
      - next_cursor
      - format
      - receipt_id
      title: MemoryExport
      type: object
    MemoryIn:
      properties:
        namespace:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: An id or a name. Left out, the default namespace.
        metadata:
          additionalProperties: true
          default: {}
          description: Up to 65536 bytes as JSON.
          type: object
        source:
          anyOf:
          - maxLength: 2048
            type: string
          - type: 'null'
          default: null
        playground:
          default: false
          description: A test memory, left out of lists and searches unless asked for.
          type: boolean
        scope:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: The end user or project that it belongs to.
        occurred_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: When it happened. Left out, the time of the write.
        path:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        logic_path:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        bucket:
          default: public
          maxLength: 512
          minLength: 1
          type: string
        team_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
        memory_type:
          default: semantic
          maxLength: 512
          minLength: 1
          type: string
        semantic_key:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Supersedes the live memory that has this key in the same namespace and scope.
        importance:
          default: 0.5
          maximum: 1
          minimum: 0
          type: number
        confidence:
          default: 1.0
          maximum: 1
          minimum: 0
          type: number
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: From then on the memory counts as deleted.
        provenance:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
          description: Kept as `claimed_provenance`. It never touches the real one.
        dedupe:
          default: true
          description: False stores the memory even if the same one is there.
          type: boolean
        approval_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: From a 409 `approval_required`, once approved.
        content:
          description: Up to 1048576 bytes of UTF-8.
          type: string
      required:
      - content
      title: MemoryIn
      type: object
    MemoryList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/MemorySummary'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Send as `cursor` for the next page. Null on the last.
      required:
      - data
      - next_cursor
      title: MemoryList
      type: object
    MemorySearchResult:
      properties:
        hits:
          items:
            $ref: '#/components/schemas/Hit'
          type: array
        mode:
          enum:
          - hybrid
          - keyword
          type: string
        degraded:
          anyOf:
          - type: string
          - type: 'null'
          description: Why the search was less than whole, if it was.
        used_tokens:
          type: integer
        receipt_id:
          type: string
        query_salt:
          description: Opens the receipt's commitment to the query. It is not stored.
          type: string
      required:
      - hits
      - mode
      - degraded
      - used_tokens
      - receipt_id
      - query_salt
      title: MemorySearchResult
      type: object
    MemorySummary:
      properties:
        id:
          type: string
        namespace_id:
          type: string
        content_hash:
          description: The SHA-256 of the stored content.
          type: string
        metadata:
          additionalProperties: true
          description: The first 20 keys.
          type: object
        source:
          anyOf:
          - type: string
          - type: 'null'
        provenance:
          $ref: '#/components/schemas/Provenance'
        playground:
          type: boolean
        status:
          enum:
          - pending
          - ready
          - failed
          type: string
        lifecycle:
          enum:
          - active
          - superseded
          - deleted
          - redacted
          type: string
        version:
          type: integer
        scope:
          anyOf:
          - type: string
          - type: 'null'
        path:
          anyOf:
          - type: string
          - type: 'null'
        bucket:
          type: string
        memory_type:
          type: string
        receipt_id:
          description: The receipt of the write that made this version.
          type: string
        receipt_hash:
          type: string
        occurred_at:
          format: date-time
          type: string
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        excerpt:
          description: Up to 280 characters, ending in an ellipsis when cut.
          type: string
        metadata_key_count:
          type: integer
        metadata_truncated:
          type: boolean
      required:
      - id
      - namespace_id
      - content_hash
      - metadata
      - source
      - provenance
      - playground
      - status
      - lifecycle
      - version
      - scope
      - path
      - bucket
      - memory_type
      - receipt_id
      - receipt_hash
      - occurred_at
      - created_at
      - updated_at
      - excerpt
      - metadata_key_count
      - metadata_truncated
      title: MemorySummary
      type: object
    Namespace:
      properties:
        id:
          type: string
        name:
          type: string
        is_default:
          type: boolean
        require_scope:
          type: boolean
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
      required:
      - id
      - name
      - is_default
      - require_scope
      - created_at
      - updated_at
      title: Namespace
      type: object
    NamespaceIn:
      properties:
        name:
          description: Trimmed, and unique in the workspace.
          maxLength: 64
          minLength: 1
          type: string
        require_scope:
          default: false
          description: Refuse a key's calls that send no `scope`.
          type: boolean
      required:
      - name
      title: NamespaceIn
      type: object
    NamespaceList:
      properties:
        data:
          items:
            anyOf:
            - $ref: '#/components/schemas/NamespaceWithStats'
            - $ref: '#/components/schemas/Namespace'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Send as `cursor` for the next page. Null on the last.
      required:
      - data
      - next_cursor
      title: NamespaceList
      type: object
    NamespaceWithStats:
      properties:
        id:
          type: string
        name:
          type: string
        is_default:
          type: boolean
        require_scope:
          type: boolean
        created_at:
          format: date-time
          type: string
        updated_at:
          format: date-time
          type: string
        memory_count:
          type: integer
        last_activity_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - id
      - name
      - is_default
      - require_scope
      - created_at
      - updated_at
      - memory_count
      - last_activity_at
      title: NamespaceWithStats
      type: object
    Problem:
      properties:
        code:
          type: string
        message:
          type: string
        details:
          additionalProperties: true
          type: object
      required:
      - code
      - message
      - details
      title: Problem
      type: object
    Provenance:
      description: Who acted. The server sets it from the credential and headers, never from the body.
      properties:
        user_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        agent_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        app_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        run_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - user_id
      - agent_id
      - app_id
      - run_id
      title: Provenance
      type: object
    SearchIn:
      properties:
        query:
          maxLength: 2000
          minLength: 1
          type: string
        namespace_ids:
          anyOf:
          - items:
              maxLength: 512
              minLength: 1
              type: string
            maxItems: 100
            minItems: 1
            type: array
          - type: 'null'
          default: null
          description: Ids or names. Left out, every namespace in reach.
        agent_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: The same as `filters.agent_id`.
        scope:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: The same as `filters.scope`.
        k:
          default: 8
          maximum: 50
          minimum: 1
          type: integer
        token_budget:
          default: 4000
          description: Bounds the hits' content together.
          maximum: 32000
          minimum: 200
          type: integer
        filters:
          $ref: '#/components/schemas/Filters'
          default:
            metadata: {}
            source: null
            user_id: null
            agent_id: null
            app_id: null
            run_id: null
            path: null
            bucket: null
            scope: null
            team_id: null
            memory_type: null
            since: null
            until: null
            include_playground: false
        reference_time:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: What "last week" is counted from.
      required:
      - query
      title: SearchIn
      type: object
    Session:
      properties:
        csrf_token:
          description: Send as `x-csrf-token` with every call but a GET.
          type: string
        role:
          enum:
          - owner
          - admin
          - member
          - viewer
          type: string
        user_id:
          type: string
        email:
          type: string
        workspace_id:
          type: string
      required:
      - csrf_token
      - role
      - user_id
      - email
      - workspace_id
      title: Session
      type: object
    SignIn:
      properties:
        email:
          anyOf:
          - maxLength: 254
            pattern: ^\s*[^@\s]+@[^@\s]+\s*$
            type: string
          - type: 'null'
          default: null
        password:
          anyOf:
          - maxLength: 1024
            type: string
          - type: 'null'
          default: null
        workspace_id:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: For an address that is in several workspaces.
        link_token:
          anyOf:
          - maxLength: 512
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: From a one-time link, in place of the above.
      title: SignIn
      type: object
    SignedOut:
      properties:
        signed_out:
          default: true
          type: boolean
      required:
      - signed_out
      title: SignedOut
      type: object
    ValidationFailure:
      description: 'API B''s answer to an invalid request: the usual envelope, and a line for each wrong field.'
      properties:
        error:
          $ref: '#/components/schemas/Problem'
        detail:
          items:
            $ref: '#/components/schemas/FieldProblem'
          type: array
      required:
      - error
      - detail
      title: ValidationFailure
      type: object
    Why:
      properties:
        signals:
          additionalProperties:
            type: number
          description: Each signal's part in the score. The parts sum to it.
          type: object
        summary:
          description: The same in one line, strongest signal first.
          type: string
      required:
      - signals
      - summary
      title: Why
      type: object
  parameters:
    x-agentics-agent:
      name: x-agentics-agent
      in: header
      description: 'The agent that acts: its id, token or name. A new name registers it.'
      schema:
        type: string
    x-agentics-run:
      name: x-agentics-run
      in: header
      description: The conversation or task that the call belongs to.
      schema:
        type: string
    Idempotency-Key:
      name: Idempotency-Key
      in: header
      description: The same key and request get the first answer again, for 24 hours.
      schema:
        type: string
  responses:
    Invalid:
      description: The request is malformed
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Unauthenticated:
      description: There is no valid credential
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    OverPlan:
      description: The workspace is at a limit of its plan
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Forbidden:
      description: The caller is known, and not allowed
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    NotFound:
      description: The thing does not exist, or the caller may not know that it does
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Conflict:
      description: The request does not fit the current state
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    TooLarge:
      description: The input is past a stated size limit
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Unsupported:
      description: The file or URL is of a kind that is not read
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Unreadable:
      description: The input is of a known kind, and holds no text to be had
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Paused:
      description: The owner has paused writes
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    RateLimited:
      description: The caller is past a rate limit
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    FetchFailed:
      description: Somebody else's server could not be read
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    Unavailable:
      description: A part of the service is down, and the same call may work later
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Failure'
    ValidationFailure:
      description: The request came B-style, and is malformed
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/ValidationFailure'
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    apiKey:
      type: apiKey
      in: header
      name: X-API-Key
    session:
      type: apiKey
      in: cookie
      name: counterfoil_session
