// Generated from openapi.yaml by `make sdk`. Do not edit.

import type { CallOptions } from "../connection.js";

/** Pictures, sound and tool calls are parts without `text`. */
export interface Part {
  text?: string;
}

export interface Message {
  role: string;
  content?: string | (Part | string)[];
  /** A message with an id is stored once in its run. */
  id?: string | null;
  /** Who spoke. */
  name?: string | null;
  occurred_at?: Date | string | null;
}

export interface MemoryIn {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** False stores the memory even if the same one is there. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Used only if its model and size are the index's. */
  embedding?: number[] | null;
  embedding_provider?: string | null;
  embedding_model?: string | null;
  /** If given, the length of `embedding`. */
  embedding_dimension?: number | null;
  /** Up to 1048576 bytes of UTF-8. */
  content: string;
  /** Your own id for it. Receipts keep it for good, and it is never used twice. */
  memory_id?: string | null;
  /** The number that its versions count from. */
  version?: number;
  /** The `lifecycle` that it starts in. API A's three statuses mean `active`. */
  status?: "active" | "superseded" | "deleted" | "pending" | "ready" | "failed";
  /** With it, an active memory starts as superseded. */
  superseded_by?: string | null;
}

/** A row of an export. It gets a new id, and its provenance is kept as `claimed_provenance`. */
export interface ImportedMemory {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** False stores the memory even if the same one is there. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Used only if its model and size are the index's. */
  embedding?: number[] | null;
  embedding_provider?: string | null;
  embedding_model?: string | null;
  /** If given, the length of `embedding`. */
  embedding_dimension?: number | null;
  /** Up to 1048576 bytes of UTF-8. */
  content: string;
  /** Your own id for it. Receipts keep it for good, and it is never used twice. */
  memory_id?: string | null;
  /** The number that its versions count from. */
  version?: number;
  /** The `lifecycle` that it starts in. API A's three statuses mean `active`. */
  status?: "active" | "superseded" | "deleted" | "pending" | "ready" | "failed";
  /** With it, an active memory starts as superseded. */
  superseded_by?: string | null;
  id?: string | null;
  namespace_id?: string | null;
  speaker?: string | null;
  claimed_provenance?: Record<string, unknown> | null;
  created_at?: Date | string | null;
}

/** All that are given must hold. A list in the metadata matches when one of its values does. */
export interface Comparison {
  in?: (string | boolean | number | null)[] | null;
  /** Also holds where the key is missing. */
  ne?: string | boolean | number | null;
  gt?: string | number | null;
  gte?: string | number | null;
  lt?: string | number | null;
  lte?: string | number | null;
  exists?: boolean | null;
}

export interface Filters {
  /** Each key, taken literally, to a value or to comparisons. */
  metadata?: Record<string, Comparison | string | boolean | number | null>;
  source?: string | null;
  user_id?: string | null;
  /** An id or a name. */
  agent_id?: string | null;
  app_id?: string | null;
  run_id?: string | null;
  path?: string | null;
  bucket?: string | null;
  scope?: string | null;
  team_id?: string | null;
  memory_type?: string | null;
  /** `occurred_at` is at or after this. */
  since?: Date | string | null;
  /** `occurred_at` is at or before this. */
  until?: Date | string | null;
  include_playground?: boolean;
}

/** Every field that is given must match. */
export interface Pattern {
  /** An id or a name. */
  namespace_id?: string | null;
  /** An id or a name. */
  agent_id?: string | null;
  scope?: string | null;
  source?: string | null;
  /** `%` stands for any text. */
  path?: string | null;
  /** As in a search's `filters`. */
  metadata?: Record<string, unknown> | null;
  /** As in the list. */
  q?: string | null;
}

export interface AgentCreated {
  id: string;
  name: string;
  /** False for an agent that a header registered by name. */
  has_token: boolean;
  created_at: string;
  /** Shown only this once. Send it as `x-agentics-agent`. */
  token: string;
  receipt_id: string;
}

export interface ListedAgent {
  id: string;
  name: string;
  /** False for an agent that a header registered by name. */
  has_token: boolean;
  created_at: string;
}

export interface AgentList {
  data: ListedAgent[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface AgentDeleted {
  id: string;
  deleted: boolean;
  receipt_id: string;
}

/** Who acted. The server sets it from the credential and headers, never from the body. */
export interface Provenance {
  user_id: string | null;
  agent_id: string | null;
  app_id: string | null;
  run_id: string | null;
}

export interface ApprovalSummary {
  id: string;
  action: string;
  summary: string;
  status: "pending" | "approved" | "in_use" | "used" | "denied" | "expired" | "withdrawn";
  /** The start of the text that is asked about. Null once it has closed. */
  excerpt: string | null;
  requested_by: Provenance;
  namespace_ids: string[];
  request_receipt_id: string;
  /** The receipt of the decision. */
  receipt_id: string | null;
  decided_by: string | null;
  decided_at: string | null;
  created_at: string;
  expires_at: string;
}

export interface ApprovalList {
  data: ApprovalSummary[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface NamedMemory {
  id: string;
  namespace_id: string;
  scope: string | null;
  excerpt: string;
}

export interface Approval {
  id: string;
  action: string;
  summary: string;
  status: "pending" | "approved" | "in_use" | "used" | "denied" | "expired" | "withdrawn";
  /** The start of the text that is asked about. Null once it has closed. */
  excerpt: string | null;
  requested_by: Provenance;
  namespace_ids: string[];
  request_receipt_id: string;
  /** The receipt of the decision. */
  receipt_id: string | null;
  decided_by: string | null;
  decided_at: string | null;
  created_at: string;
  expires_at: string;
  /** Exactly what is asked. Null once it has closed. */
  subject: Record<string, unknown> | null;
  /** Opens the commitment to `subject` in the request's receipt. */
  subject_salt: string | null;
  /** For a person: the subject's `memory_ids`, as they are now. */
  memories: NamedMemory[];
}

export interface ErasureBegun {
  id: string;
  status: "running" | "completed";
  namespace_ids: string[];
  /** How many memories so far, deleted and superseded ones included. */
  erased: number;
  approval_id: string | null;
  /** The one receipt with the count. Null until it has completed. */
  receipt_id: string | null;
  created_at: string;
  completed_at: string | null;
  /** Opens the final receipt's commitment to the scope. It is not stored. */
  scope_salt: string;
}

export interface Erasure {
  id: string;
  status: "running" | "completed";
  namespace_ids: string[];
  /** How many memories so far, deleted and superseded ones included. */
  erased: number;
  approval_id: string | null;
  /** The one receipt with the count. Null until it has completed. */
  receipt_id: string | null;
  created_at: string;
  completed_at: string | null;
}

export interface ErasureList {
  data: Erasure[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface EmbeddingUse {
  used: boolean;
  /** Why the vector was left aside. */
  reason: "other_model" | "other_size" | "zero_vector" | "text_redacted" | "duplicate" | null;
  /** What `embedding_model` has to be. */
  index_model: string;
  index_dimension: number;
}

export interface MemoryAccepted {
  job_id: string;
  memory_id: string;
  /** The same memory was there already. The ids are the original's. */
  duplicate: boolean;
  stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed";
  receipt_id: string;
  /** The kinds of sensitive data that were taken out. */
  redacted: ("email" | "phone" | "card" | "iban" | "secret")[];
  /** What became of the vector, if one was sent. */
  embedding?: EmbeddingUse | null;
}

export interface Problem {
  code: string;
  message: string;
  details: Record<string, unknown>;
}

/** The envelope of every error. */
export interface Failure {
  error: Problem;
}

export interface ConversationAccepted {
  /** One for each memory sent, in order. */
  data: (MemoryAccepted | Failure)[];
  /** The places in `messages` of those without text. `data` leaves them out. */
  skipped: number[];
}

export interface ListedJob {
  job_id: string;
  memory_id: string;
  namespace_id: string;
  stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed";
  stage_timestamps: Record<string, string>;
  failed_stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed" | null;
  failure_reason: string | null;
  attempts: number;
  created_at: string;
  updated_at: string;
  /** Unfinished four hours after it was queued. */
  stalled: boolean;
  terminal: boolean;
  /** How long to wait before asking again. Null if terminal or stalled. */
  poll_after_ms: number | null;
  source: string | null;
  /** The start of the memory's text, while the caller can read it. */
  label: string | null;
}

export interface JobList {
  data: ListedJob[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface IngestJob {
  job_id: string;
  memory_id: string;
  namespace_id: string;
  stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed";
  stage_timestamps: Record<string, string>;
  failed_stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed" | null;
  failure_reason: string | null;
  attempts: number;
  created_at: string;
  updated_at: string;
  /** Unfinished four hours after it was queued. */
  stalled: boolean;
  terminal: boolean;
  /** How long to wait before asking again. Null if terminal or stalled. */
  poll_after_ms: number | null;
}

export interface KeyCreated {
  id: string;
  name: string;
  scopes: ("memory.read" | "memory.write" | "memory.erase" | "workspace.admin")[];
  namespace_ids: string[];
  agent_id: string | null;
  dialect: "a" | "b";
  created_by: string;
  created_at: string;
  /** Shown only this once. */
  key: string;
  receipt_id: string;
}

export interface ListedKey {
  id: string;
  name: string;
  scopes: ("memory.read" | "memory.write" | "memory.erase" | "workspace.admin")[];
  namespace_ids: string[];
  agent_id: string | null;
  dialect: "a" | "b";
  created_by: string;
  created_at: string;
  /** Right to within a minute. */
  last_used_at: string | null;
  revoked_at: string | null;
}

export interface KeyList {
  data: ListedKey[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface KeyRevoked {
  id: string;
  revoked: boolean;
  receipt_id: string;
}

export interface Namespace {
  id: string;
  name: string;
  is_default: boolean;
  require_scope: boolean;
  sensitive_data: "redact" | "reject" | "keep" | Record<string, "redact" | "reject" | "keep"> | null;
  /** Set while it is being deleted and its memories are on their way. */
  moving_to: string | null;
  created_at: string;
  updated_at: string;
}

export interface KeyNamespaces {
  key_id: string;
  data: Namespace[];
}

export interface LogView {
  /** How many receipts the checkpoint covers. */
  size: number;
  /** A C2SP signed note. Null only until the first receipt is sealed. */
  checkpoint: string | null;
  /** The public key, in signed-note form. */
  verifier_key: string;
  /** For each move of the workspace, a note signed by the old key and the new. Oldest first. */
  handovers: string[];
}

export interface ConsistencyProof {
  /** RFC 6962, each hash in base64. Empty from 0, and between equal sizes. */
  proof: string[];
}

export interface Remembered {
  job_id: string;
  memory_id: string;
  /** The same memory was there already. The ids are the original's. */
  duplicate: boolean;
  stage: "queued" | "extracting" | "chunking" | "embedding" | "indexing" | "done" | "failed";
  receipt_id: string;
  /** The kinds of sensitive data that were taken out. */
  redacted: ("email" | "phone" | "card" | "iban" | "secret")[];
  /** What became of the vector, if one was sent. */
  embedding?: EmbeddingUse | null;
  id: string;
  status: "remembered";
}

export interface MemorySummary {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  /** The first 20 keys. */
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  status: "pending" | "ready" | "failed";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  /** Up to 280 characters, ending in an ellipsis when cut. */
  excerpt: string;
  metadata_key_count: number;
  metadata_truncated: boolean;
}

export interface MemoryList {
  data: MemorySummary[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface Row {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
}

export interface CountedList {
  data: MemorySummary[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
  /** The memories of `data`, whole. */
  memories: Row[];
  /** How many match, on every page. */
  total: number;
}

export interface BatchAccepted {
  /** One for each memory sent, in order. */
  data: (MemoryAccepted | Failure)[];
}

export interface BulkDeleted {
  deleted: number;
  /** The receipt of each delete, by memory id. */
  receipt_ids: Record<string, string>;
  /** Ids that were unknown, out of reach or deleted already. */
  not_found: string[];
  approval_id: string;
}

export interface ExportedMemory {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  status: "pending" | "ready" | "failed";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The namespace's name, by which an import into another workspace finds it. */
  namespace: string;
  /** False where the memory may have been stored beside one with the same text. */
  dedupe: boolean;
}

export interface MemoryExport {
  data: ExportedMemory[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
  format: "agentics-memories/1";
  receipt_id: string;
}

export interface Explanation {
  /** Each signal's part in the score. The parts sum to it. */
  signals: Record<string, number>;
  /** The same in one line, strongest signal first. */
  summary: string;
  /** The sum of the signals. */
  relevance: number;
  /** From importance, confidence and `prefer_working`. Times relevance, the score. */
  weight: number;
}

export interface Result {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  score: number;
  /** The cosine with the query. Null where no vectors were compared. */
  similarity: number | null;
  /** The part that matched best, if the memory has several. */
  passage: string | null;
  explanation?: Explanation | null;
}

export interface Results {
  results: Result[];
  /** The share of the query's search terms that the results hold. */
  coverage: number;
  /** Results were left out to keep the answer near 4 MiB. */
  truncated: boolean;
  mode: "hybrid" | "keyword" | "feed";
  /** Why the search was less than whole, if it was. */
  degraded: string | null;
  receipt_id: string;
  /** Opens the receipt's commitment to the query. It is not stored. */
  query_salt: string;
}

export interface Location {
  page?: number | null;
  heading?: string | null;
}

export interface Why {
  /** Each signal's part in the score. The parts sum to it. */
  signals: Record<string, number>;
  /** The same in one line, strongest signal first. */
  summary: string;
}

export interface Hit {
  memory_id: string;
  namespace_id: string;
  /** The memory's best passage. */
  content: string;
  /** The memory holds more than `content`. */
  truncated: boolean;
  /** Where the passage is, in a document that has pages or headings. */
  location: Location;
  score: number;
  why: Why;
  receipt_id: string;
  receipt_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  scope: string | null;
  path: string | null;
  provenance: Provenance;
  /** For an import, its `title`, `filename` or `url`. */
  claimed_provenance: Record<string, unknown> | null;
  occurred_at: string;
  created_at: string;
}

export interface MemorySearchResult {
  hits: Hit[];
  mode: "hybrid" | "keyword";
  /** Why the search was less than whole, if it was. */
  degraded: string | null;
  used_tokens: number;
  receipt_id: string;
  /** Opens the receipt's commitment to the query. It is not stored. */
  query_salt: string;
}

export interface MemoryEdited {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  /** The memory that held its `semantic_key` until now, if any. */
  superseded: string[];
  /** Live memories with the same text, namespace, scope and path. */
  conflicts: string[];
  /** What became of the `embedding` that was sent. */
  embedding: EmbeddingUse | null;
}

export interface Memory {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  status: "pending" | "ready" | "failed";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
}

export interface MemoryDeleted {
  id: string;
  deleted: true;
  /** `soft_delete` can be restored. `hard_delete` erases. `redact` erases and leaves a tombstone. */
  mode: "soft_delete" | "hard_delete" | "redact";
  status: "deleted" | "redacted";
  receipt_id: string;
  /** Opens an erasure's commitment to its reason. It is not stored. */
  reason_salt: string | null;
}

export interface Use {
  /** The report is a memory too, and this id forgets it. */
  id: string;
  memory_id: string;
  action: string | null;
  context: string;
  usage_tracking_id: string | null;
  metadata: Record<string, unknown>;
  provenance: Provenance;
  receipt_id: string;
  created_at: string;
}

export interface Uses {
  count: number;
  /** The newest 20. */
  items: Use[];
}

export interface Explained {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  usage: Uses;
}

export interface MemoryVersion {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  status: "pending" | "ready" | "failed";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** That of its receipt, such as `memory.update`. */
  action: string;
  /** Who made this version. All null for an expiry. */
  actor: Provenance;
  reason: string | null;
  reason_metadata: Record<string, unknown> | null;
  /** The memory whose `semantic_key` it last took over. */
  supersedes: string | null;
}

export interface MemoryHistory {
  data: MemoryVersion[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface NamespaceWithStats {
  id: string;
  name: string;
  is_default: boolean;
  require_scope: boolean;
  sensitive_data: "redact" | "reject" | "keep" | Record<string, "redact" | "reject" | "keep"> | null;
  /** Set while it is being deleted and its memories are on their way. */
  moving_to: string | null;
  created_at: string;
  updated_at: string;
  memory_count: number;
  last_activity_at: string | null;
}

export interface NamespaceList {
  data: (NamespaceWithStats | Namespace)[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface NamespaceDeleted {
  id: string;
  /** False while memories are still moving. The namespace goes when they have. */
  deleted: boolean;
  /** How many memories this call moved. */
  moved: number;
  receipt_id: string;
}

export interface RetrievalPlan {
  mode: "hybrid" | "keyword" | "feed";
  /** Why the search was less than whole, if it was. */
  degraded: string | null;
  memory_type: string;
  prefer_working: boolean;
  include_knowledge: boolean;
}

export interface Budget {
  max_items: number;
  max_tokens: number;
  used_items: number;
  /** Of `context_text`. Four ASCII characters are a token, as is any other one. */
  used_tokens: number;
  /** The used and the skipped. */
  candidate_items: number;
  /** The sum of the next three. */
  skipped_items: number;
  /** Below `threshold`. */
  filtered_items: number;
  /** Near-repeats of a better candidate. */
  structured_skipped_items: number;
  /** Left out for `max_items` or `max_tokens`. */
  budget_skipped_items: number;
  truncated_items: number;
  selection_strategy: "top-primary-plus-stable-value-density";
  /** A better candidate gave way to a shorter one. */
  budget_tradeoff: boolean;
  token_scope: "context_text";
}

export interface ContextItem {
  id: string;
  /** The same as `id`. */
  memory_id: string;
  namespace_id: string;
  /** What the pack holds of the memory: its best passage, perhaps cut. */
  content: string;
  /** The memory holds more than `content`. */
  truncated: boolean;
  /** Of its line, with the date and the citation. */
  tokens: number;
  score: number;
  similarity: number | null;
  path: string | null;
  bucket: string;
  scope: string | null;
  memory_type: string;
  source: string | null;
  receipt_id: string;
  occurred_at: string;
  created_at: string;
}

export interface ContextPack {
  version: "value-density-v2";
  query: string;
  retrieval_plan: RetrievalPlan;
  budget: Budget;
  items: ContextItem[];
  context_text: string;
  /** The share of the query's search terms that the items hold. */
  coverage: number;
  /** Whether `coverage` is at least a half, is less, or is zero. */
  answer_status: "supported" | "partially_supported" | "no_confirmed_answer";
  receipt_id: string;
  /** Opens the receipt's commitment to the query. It is not stored. */
  query_salt: string;
}

export interface ReceiptView {
  id: string;
  action: string;
  /** The RFC 6962 leaf hash of the body's RFC 8785 JSON, in hex. */
  hash: string;
  body: Record<string, unknown>;
  /** Its place in the log. Null until it is sealed. */
  leaf_index: number | null;
}

export interface PageReceiptView {
  data: ReceiptView[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export type JsonValue = unknown;

/** A receipt's body, its place in the log, and the proof that leads from there to a signed checkpoint. */
export interface Bundle {
  receipt: Record<string, JsonValue>;
  leaf_index: number;
  /** The RFC 6962 inclusion proof, each hash in base64. */
  proof: string[];
  /** A C2SP signed note. */
  checkpoint: string;
}

/** Leave out any value that you do not want to show. */
export interface Opening {
  salt: string;
  /** By the name of the commitment that each opens. */
  values: Record<string, string>;
}

/** A bundle that also shows what its receipt is about. */
export interface OpenedBundle {
  receipt: Record<string, JsonValue>;
  leaf_index: number;
  /** The RFC 6962 inclusion proof, each hash in base64. */
  proof: string[];
  /** A C2SP signed note. */
  checkpoint: string;
  opening: Opening;
}

export interface Reminder {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  item_status: "open" | "completed";
  due_at: string | null;
  completed_at: string | null;
  note: string | null;
  session_id: string | null;
}

export interface ReminderList {
  /** Of the newest 1000, the soonest due first, then the undated. */
  items: Reminder[];
  total: number;
}

export interface State {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  state_key: string | null;
  current_task: string | null;
  next_action: string | null;
  blocked_reason: string | null;
}

export interface TimelineEvent {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  event_type: string | null;
  session_id: string | null;
}

export interface Snapshot {
  id: string;
  namespace_id: string;
  /** The SHA-256 of the stored content. */
  content_hash: string;
  metadata: Record<string, unknown>;
  source: string | null;
  provenance: Provenance;
  playground: boolean;
  /** The same as `lifecycle`. */
  status: "active" | "superseded" | "deleted" | "redacted";
  lifecycle: "active" | "superseded" | "deleted" | "redacted";
  version: number;
  scope: string | null;
  path: string | null;
  bucket: string;
  memory_type: string;
  /** The receipt of the write that made this version. */
  receipt_id: string;
  receipt_hash: string;
  occurred_at: string;
  created_at: string;
  updated_at: string;
  content: string;
  logic_path: string | null;
  team_id: string | null;
  semantic_key: string | null;
  importance: number;
  confidence: number;
  speaker: string | null;
  claimed_provenance: Record<string, unknown> | null;
  superseded_by: string | null;
  expires_at: string | null;
  /** The same as `id`. */
  memory_id: string;
  session_id: string | null;
  state: State | null;
  /** The newest 20 that were open, as they are now. */
  reminders: Reminder[];
  /** The newest 20 of the timeline. */
  events: TimelineEvent[];
}

export interface Timeline {
  /** The newest first. */
  items: TimelineEvent[];
  next_cursor: string | null;
}

export interface Upload {
  upload_id: string;
  /** Send the file's bytes here, without your key. */
  url: string;
  method: "PUT";
  /** Send these with the bytes. */
  headers: Record<string, string>;
  /** When `url` stops working. */
  expires_at: string;
}

export interface Webhook {
  id: string;
  name: string | null;
  host: string;
  pattern: Record<string, unknown>;
  events: ("memory.admitted" | "memory.updated" | "memory.deleted" | "ingest.failed" | "approval.requested" | "erasure.completed" | "reminder.due")[];
  agent_id: string;
  /** It hears what this key can read. Null: what the member `user_id` can. */
  key_id: string | null;
  user_id: string;
  /** Why it hears nothing now. Null while it works. */
  silenced: "workspace_suspended" | "agent_deleted" | "key_revoked" | "member_removed" | null;
  /** When the last rotation's overlap ends. */
  previous_secret_expires_at: string | null;
  created_at: string;
}

export interface WebhookList {
  data: Webhook[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

export interface WebhookWithSecret {
  id: string;
  name: string | null;
  host: string;
  pattern: Record<string, unknown>;
  events: ("memory.admitted" | "memory.updated" | "memory.deleted" | "ingest.failed" | "approval.requested" | "erasure.completed" | "reminder.due")[];
  agent_id: string;
  /** It hears what this key can read. Null: what the member `user_id` can. */
  key_id: string | null;
  user_id: string;
  /** Why it hears nothing now. Null while it works. */
  silenced: "workspace_suspended" | "agent_deleted" | "key_revoked" | "member_removed" | null;
  /** When the last rotation's overlap ends. */
  previous_secret_expires_at: string | null;
  created_at: string;
  receipt_id: string;
  /** Shown only this once. */
  secret: string;
}

export interface WebhookDeleted {
  id: string;
  deleted: true;
  receipt_id: string;
}

export interface Attempt {
  at: string;
  /** The receiver's answer. Null if there was none. */
  status_code: number | null;
  /** Null if the receiver took it. */
  error: string | null;
  duration_ms: number;
}

export interface Delivery {
  /** Sent as `webhook-id`, on every attempt. */
  id: string;
  webhook_id: string;
  event_id: string;
  type: "memory.admitted" | "memory.updated" | "memory.deleted" | "ingest.failed" | "approval.requested" | "erasure.completed" | "reminder.due";
  namespace_id: string;
  memory_id: string | null;
  /** `withheld`: when its turn came, the webhook could not read the namespace. */
  status: "pending" | "delivered" | "dead" | "withheld";
  /** The last 20, oldest first. */
  attempts: Attempt[];
  next_attempt_at: string | null;
  created_at: string;
  updated_at: string;
}

export interface DeliveryList {
  data: Delivery[];
  /** Send as `cursor` for the next page. Null on the last. */
  next_cursor: string | null;
}

/** Null is unlimited. */
export interface Limits {
  monthly_actions?: number | null;
  stored_memories?: number | null;
}

/** The operator's figures for one workspace, per minute. Null leaves the deployment's setting. */
export interface RateOverrides {
  requests?: number | null;
  writes?: number | null;
  searches?: number | null;
}

export interface DayUsage {
  date: string;
  writes: number;
  updates: number;
  searches: number;
  deletes: number;
}

export interface Usage {
  /** The calendar month in UTC, as `2027-01`. */
  month: string;
  /** Writes, updates and searches in that month. */
  monthly_actions: number;
  /** Active memories. */
  stored_memories: number;
  /** One for each day in UTC, ending today. */
  days: DayUsage[];
}

export interface Workspace {
  id: string;
  name: string;
  default_namespace_id: string;
  paused: boolean;
  memory_enabled: boolean;
  sensitive_data: "redact" | "reject" | "keep";
  /** Null for a key. */
  write_rules: Record<string, JsonValue>[] | null;
  retention_days: number;
  /** Those in force: the lower of the owner's and the operator's. */
  limits: Limits;
  operator_limits: Limits;
  rate_overrides: RateOverrides;
  usage: Usage;
  created_at: string;
}

export interface ListAgentsOptions extends CallOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface ListApprovalsOptions extends CallOptions {
  status?: "pending" | "approved" | "in_use" | "used" | "denied" | "expired" | "withdrawn";
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface BeginErasureOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string | null;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** The same as `approval_id`. */
  approval_receipt_id?: string | null;
}

export interface ListErasuresOptions extends CallOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface IngestOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** False stores the memory even if the same one is there. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** For `text`. Up to 1 MiB. */
  content?: string | null;
  /** For `file`. */
  filename?: string | null;
  /** For `file`. */
  content_type?: string | null;
  /** For `file`. Up to 5 MiB before encoding. */
  data_base64?: string | null;
  /** For `file`, in place of `data_base64`. */
  upload_id?: string | null;
  /** For `url`. http or https. */
  url?: string | null;
  /** For `conversation`, which also needs `x-agentics-run`. */
  messages?: Message[] | null;
}

export interface ListJobsOptions extends CallOptions {
  /** Stages, separated by commas. */
  stage?: string[];
  scope?: string;
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** A page ends at 100 jobs. */
  limit?: number;
}

export interface GetJobOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface RetryJobOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface CreateKeyOptions extends CallOptions {
  /** Without any, the key reads, writes and exports. */
  scopes?: ("memory.read" | "memory.write" | "memory.erase" | "workspace.admin")[];
  /** Ids or names. Left out, the default namespace. */
  namespace_ids?: string[] | null;
  /** Makes it an agent key, which is good on `/mcp` alone. */
  agent_id?: string | null;
  dialect?: "a" | "b";
}

export interface ListKeysOptions extends CallOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
  include_revoked?: boolean;
}

export interface GetConsistencyProofOptions extends CallOptions {
  /** Left out, that of the latest. */
  to?: number;
}

export interface AddMemoryOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** False stores the memory even if the same one is there. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Used only if its model and size are the index's. */
  embedding?: number[] | null;
  embedding_provider?: string | null;
  embedding_model?: string | null;
  /** If given, the length of `embedding`. */
  embedding_dimension?: number | null;
  /** Your own id for it. Receipts keep it for good, and it is never used twice. */
  memory_id?: string | null;
  /** The number that its versions count from. */
  version?: number;
  /** The `lifecycle` that it starts in. API A's three statuses mean `active`. */
  status?: "active" | "superseded" | "deleted" | "pending" | "ready" | "failed";
  /** With it, an active memory starts as superseded. */
  superseded_by?: string | null;
}

export interface ListMemoriesOptions extends CallOptions {
  /** Words, "quoted phrases", OR and -word. */
  q?: string;
  /** Ids or names, separated by commas. */
  namespace_id?: string[];
  /** Exact: `%` is no wildcard here. */
  scope?: string;
  user_id?: string;
  /** An id or a name. */
  agent_id?: string;
  app_id?: string;
  run_id?: string;
  include_playground?: boolean;
  /** Up to 100. B-style, it defaults to 100 and a page ends at 1000 rows. */
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** From 1, up to offset 10000. Not with `cursor`. */
  page?: number;
  sort?: "newest";
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  /** `%` stands for any text, and so does a last `*`. */
  path?: string;
  /** A pattern, like `path`. */
  logic_path?: string;
  /** A pattern, like `path`. */
  bucket?: string;
  team_id?: string;
  /** A pattern, like `path`. `auto` is the same as `%`. */
  memory_type?: string;
  /** A memory's `lifecycle`. `%` is active and superseded together. */
  status?: "active" | "superseded" | "deleted" | "redacted" | "%";
  /** Makes the call B-style, as `path` does. */
  offset?: number;
}

export interface AddBatchOptions extends CallOptions {
  approval_id?: string | null;
}

export interface DeleteManyMemoriesOptions extends CallOptions {
  /** With it, another scope's ids count as not found. */
  scope?: string | null;
  /** The decision's receipt, or the approval's id. */
  approval_receipt_id?: string | null;
  /** The same as `approval_receipt_id`. */
  approval_id?: string | null;
}

export interface ExportMemoriesOptions extends CallOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** A page ends at 500 rows, or near 4 MiB. */
  limit?: number;
  /** Ids or names, separated by commas. */
  namespace_id?: string[];
  scope?: string;
}

export interface ImportMemoriesOptions extends CallOptions {
  /** Where every row goes. Left out, each goes to the namespace in reach that has its id or else its name, and failing that to the default. */
  namespace?: string | null;
  approval_id?: string | null;
}

export interface SearchWholeMemoriesOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  /** Exact: `%` is no wildcard here. */
  scope?: string;
  /** `%` stands for any text, and so does a last `*`. */
  path?: string;
  /** A pattern, like `path`. */
  logic_path?: string;
  /** A pattern, like `path`. */
  bucket?: string;
  team_id?: string;
  /** A pattern, like `path`. `auto` is the same as `%`. */
  memory_type?: string;
  /** A memory's `lifecycle`. `%` is active and superseded together. */
  status?: "active" | "superseded" | "deleted" | "redacted" | "%";
  /** The least `similarity` that a result may have. */
  threshold?: number;
  /** Ranks memories of type `working` higher. */
  prefer_working?: boolean;
  /** How many matches are weighed. Left out, twice the limit. */
  candidate_count?: number;
  /** At or after this time. */
  since?: Date | string;
  /** Before this time. */
  until?: Date | string;
  /** Orders the results by time. */
  time_order?: "asc" | "desc";
  /** Which time `since`, `until` and `time_order` mean. Left out, `occurred_at`. */
  temporal_axis_mode?: "created_at" | "updated_at" | "split_filter_created_order_updated";
  /** `activity_log` takes everything from `since` to `until`, whatever the query. */
  query_mode?: "topic" | "activity_log";
  /** Where days begin, for "yesterday" and for the dates in a pack. Left out, UTC. */
  owner_timezone?: string;
  /** What "last week" is counted from. */
  reference_time?: Date | string;
  /** Searches the versions that were active at this time. */
  as_of?: Date | string;
  /** Left out, true if the server has a reranker. */
  rerank?: boolean;
  limit?: number;
  /** Says for each result how its score came about. */
  explain?: boolean;
}

export interface SearchMemoriesOptions extends CallOptions {
  /** Ids or names. Left out, every namespace in reach. */
  namespace_ids?: string[] | null;
  /** The same as `filters.agent_id`. */
  agent_id?: string | null;
  /** The same as `filters.scope`. */
  scope?: string | null;
  k?: number;
  /** Bounds the hits' content together. */
  token_budget?: number;
  filters?: Filters;
  /** What "last week" is counted from. */
  reference_time?: Date | string | null;
  /** Searches the versions that were active at this time. */
  as_of?: Date | string | null;
  /** Left out, true if the server has a reranker. */
  rerank?: boolean | null;
}

export interface UpdateMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** Used only if its model and size are the index's. */
  embedding?: number[] | null;
  embedding_provider?: string | null;
  embedding_model?: string | null;
  /** If given, the length of `embedding`. */
  embedding_dimension?: number | null;
  content?: string | null;
  metadata?: Record<string, unknown> | null;
  /** Sets the keys given and keeps the rest. False replaces all. */
  merge_metadata?: boolean;
  /** Changes `claimed_provenance`, never the real one. */
  provenance?: Record<string, unknown> | null;
  merge_provenance?: boolean;
  source?: string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string | null;
  team_id?: string | null;
  memory_type?: string | null;
  /** Supersedes the live memory that has this key. */
  semantic_key?: string | null;
  importance?: number | null;
  confidence?: number | null;
  occurred_at?: Date | string | null;
  expires_at?: Date | string | null;
  /** Fields to empty. */
  clear?: ("source" | "path" | "logic_path" | "team_id" | "semantic_key" | "expires_at")[];
  /** Sets `lifecycle`. */
  status?: "active" | "superseded" | "deleted" | null;
  /** A memory's id. It makes this one superseded. */
  superseded_by?: string | null;
  /** Shown in the history. */
  supersession_reason?: string | null;
  /** Looks for live duplicates, and lists them in the answer. */
  detect_conflicts?: boolean;
  /** The version that you read. If there is a later one, the answer is 409 `version_conflict`. */
  version?: number | null;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Moves it to this scope. The query's `scope` is where it is. */
  new_scope?: string | null;
}

export interface GetMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface DeleteMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** `soft_delete` can be restored. `hard_delete` erases. `redact` erases and leaves a tombstone. */
  mode?: "soft_delete" | "hard_delete" | "redact";
  reason?: string;
}

export interface ExplainMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface ForgetMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** `soft_delete` can be restored. `hard_delete` erases. `redact` erases and leaves a tombstone. */
  mode?: "soft_delete" | "hard_delete" | "redact";
  /** Shown in the history. An erasure keeps only a commitment to it, in the receipt. */
  reason?: string | null;
  /** The tombstone's text. Only `redact` uses it. */
  replacement_content?: string;
  /** Up to 8192 bytes. Shown in the history beside the reason, or a tombstone's metadata. */
  metadata?: Record<string, unknown>;
}

export interface GetHistoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface RestoreMemoryOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** Shown in the history. */
  reason?: string | null;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
}

export interface RecordUseOptions extends CallOptions {
  /** What was done with it, such as `used` or `rejected`. */
  action?: string;
  /** What it was used for. */
  context?: string;
  /** Reports with one id and action count once. */
  usage_tracking_id?: string | null;
  metadata?: Record<string, unknown>;
  /** With it, another scope's id is a 404. */
  scope?: string | null;
  approval_id?: string | null;
}

export interface GetUsageOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface ListNamespacesOptions extends CallOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
  /** Adds `memory_count` and `last_activity_at`. */
  include?: "stats";
}

export interface CreateNamespaceOptions extends CallOptions {
  /** Refuse a key's calls that send no `scope`. */
  require_scope?: boolean;
  /** In place of the workspace's mode: one for every kind, or one by kind. Only a session sets it. */
  sensitive_data?: "redact" | "reject" | "keep" | Record<string, "redact" | "reject" | "keep"> | null;
}

export interface UpdateNamespaceOptions extends CallOptions {
  name?: string | null;
  require_scope?: boolean | null;
  /** In place of the workspace's mode: one for every kind, or one by kind. Only a session sets it. Null takes it away. */
  sensitive_data?: "redact" | "reject" | "keep" | Record<string, "redact" | "reject" | "keep"> | null;
}

export interface DeleteNamespaceOptions extends CallOptions {
  move_to?: string;
}

export interface RecallOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  /** Exact: `%` is no wildcard here. */
  scope?: string;
  /** `%` stands for any text, and so does a last `*`. */
  path?: string;
  /** A pattern, like `path`. */
  logic_path?: string;
  /** A pattern, like `path`. */
  bucket?: string;
  team_id?: string;
  /** A pattern, like `path`. `auto` is the same as `%`. */
  memory_type?: string;
  /** A memory's `lifecycle`. `%` is active and superseded together. */
  status?: "active" | "superseded" | "deleted" | "redacted" | "%";
  /** The least `similarity` that a result may have. */
  threshold?: number;
  /** Ranks memories of type `working` higher. */
  prefer_working?: boolean;
  /** How many matches are weighed. Left out, twice the limit. */
  candidate_count?: number;
  /** At or after this time. */
  since?: Date | string;
  /** Before this time. */
  until?: Date | string;
  /** Orders the results by time. */
  time_order?: "asc" | "desc";
  /** Which time `since`, `until` and `time_order` mean. Left out, `occurred_at`. */
  temporal_axis_mode?: "created_at" | "updated_at" | "split_filter_created_order_updated";
  /** `activity_log` takes everything from `since` to `until`, whatever the query. */
  query_mode?: "topic" | "activity_log";
  /** Where days begin, for "yesterday" and for the dates in a pack. Left out, UTC. */
  owner_timezone?: string;
  /** What "last week" is counted from. */
  reference_time?: Date | string;
  /** Searches the versions that were active at this time. */
  as_of?: Date | string;
  /** Left out, true if the server has a reranker. */
  rerank?: boolean;
  limit?: number;
  /** Says for each result how its score came about. */
  explain?: boolean;
}

export interface RecallContextOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string | null;
  /** Exact: `%` is no wildcard here. */
  scope?: string | null;
  /** `%` stands for any text, and so does a last `*`. */
  path?: string;
  /** A pattern, like `path`. */
  logic_path?: string;
  /** A pattern, like `path`. */
  bucket?: string;
  team_id?: string | null;
  /** A pattern, like `path`. `auto` is every type. */
  memory_type?: string;
  /** A memory's `lifecycle`. `%` is active and superseded together. */
  status?: "active" | "superseded" | "deleted" | "redacted" | "%";
  /** The least `similarity` that a result may have. */
  threshold?: number | null;
  /** Ranks memories of type `working` higher. */
  prefer_working?: boolean;
  /** How many matches are weighed. Left out, twice the limit. */
  candidate_count?: number | null;
  /** At or after this time. */
  since?: Date | string | null;
  /** Before this time. */
  until?: Date | string | null;
  /** Orders the results by time. */
  time_order?: "asc" | "desc" | null;
  /** Which time `since`, `until` and `time_order` mean. Left out, `occurred_at`. */
  temporal_axis_mode?: "created_at" | "updated_at" | "split_filter_created_order_updated" | null;
  /** `activity_log` takes everything from `since` to `until`, whatever the query. */
  query_mode?: "topic" | "activity_log";
  /** Where days begin, for "yesterday" and for the dates in a pack. Left out, UTC. */
  owner_timezone?: string | null;
  /** What "last week" is counted from. */
  reference_time?: Date | string | null;
  /** Searches the versions that were active at this time. */
  as_of?: Date | string | null;
  /** Left out, true if the server has a reranker. */
  rerank?: boolean | null;
  max_items?: number;
  /** Bounds `context_text`. */
  max_tokens?: number;
  /** How many candidates to choose from. */
  limit?: number | null;
  /** Also takes memories of type `knowledge`. */
  include_knowledge?: boolean;
  /** Searched for along with the query. */
  hypothetical_answer?: string | null;
}

export interface ListReceiptsOptions extends CallOptions {
  /** Only the changes to this memory. */
  memory_id?: string;
  /** Such as `memory.write` or `memory.recall`. */
  action?: string;
  /** An id or a name. */
  namespace?: string;
  /** Only the changes to memories that are in this scope. */
  scope?: string;
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string;
}

export interface GetReceiptOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
}

export interface GetBundleOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string;
  /** Also give the memory's text, and the salt that ties it in. */
  opening?: boolean;
}

export interface RememberOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** False stores the memory even if the same one is there. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Used only if its model and size are the index's. */
  embedding?: number[] | null;
  embedding_provider?: string | null;
  embedding_model?: string | null;
  /** If given, the length of `embedding`. */
  embedding_dimension?: number | null;
  /** Your own id for it. Receipts keep it for good, and it is never used twice. */
  memory_id?: string | null;
  /** The number that its versions count from. */
  version?: number;
  /** The `lifecycle` that it starts in. API A's three statuses mean `active`. */
  status?: "active" | "superseded" | "deleted" | "pending" | "ready" | "failed";
  /** With it, an active memory starts as superseded. */
  superseded_by?: string | null;
}

export interface CreateReminderOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** True returns a live memory with the same text and path instead. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Kept in the metadata. */
  session_id?: string | null;
  /** When `reminder.due` is sent, if it is still open. */
  due_at?: Date | string | null;
}

export interface ListRemindersOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  scope?: string;
  /** `%` stands for any text. */
  bucket?: string;
  session_id?: string;
  item_status?: "open" | "completed" | "all" | "%";
  limit?: number;
  offset?: number;
}

export interface CompleteReminderOptions extends CallOptions {
  /** With it, another scope's id is a 404. */
  scope?: string | null;
  /** Likewise. `%` stands for any text. */
  bucket?: string;
  note?: string | null;
  approval_id?: string | null;
}

export interface TakeSnapshotOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** True returns a live memory with the same text and path instead. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Kept in the metadata. */
  session_id?: string | null;
  state_key?: string;
}

export interface LatestSnapshotOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  scope?: string;
  /** `%` stands for any text. */
  bucket?: string;
  session_id?: string;
}

export interface GetStateOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string;
  scope?: string;
  state_key?: string;
}

export interface RecordEventOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** True returns a live memory with the same text and path instead. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Kept in the metadata. */
  session_id?: string | null;
  event_type?: string;
}

export interface ListEventsOptions extends CallOptions {
  /** An id or a name. Left out, every namespace in reach. */
  namespace?: string;
  scope?: string;
  /** `%` stands for any text. */
  bucket?: string;
  session_id?: string;
  event_type?: string;
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string;
}

export interface UpdateStateOptions extends CallOptions {
  /** An id or a name. Left out, the default namespace. */
  namespace?: string | null;
  /** Up to 65536 bytes as JSON. */
  metadata?: Record<string, unknown>;
  source?: string | null;
  /** A test memory, left out of lists and searches unless asked for. */
  playground?: boolean;
  /** The end user or project that it belongs to. */
  scope?: string | null;
  /** When it happened. Left out, the time of the write. */
  occurred_at?: Date | string | null;
  path?: string | null;
  logic_path?: string | null;
  bucket?: string;
  team_id?: string | null;
  /** `auto` is `working` with `expires_at`, else `episodic` with `occurred_at`. */
  memory_type?: string;
  /** Supersedes the live memory that has this key in the same namespace and scope. */
  semantic_key?: string | null;
  importance?: number;
  confidence?: number;
  /** From then on the memory counts as deleted. */
  expires_at?: Date | string | null;
  /** Kept as `claimed_provenance`. It never touches the real one. */
  provenance?: Record<string, unknown> | null;
  /** True returns a live memory with the same text and path instead. */
  dedupe?: boolean;
  /** From a 409 `approval_required`, once approved. */
  approval_id?: string | null;
  /** Kept in the metadata. */
  session_id?: string | null;
  state_key?: string;
  content?: string;
  current_task?: string;
  next_action?: string;
  blocked_reason?: string;
  /** 0 keeps it until it is replaced. */
  ttl_seconds?: number;
}

export interface StartUploadOptions extends CallOptions {
  filename?: string | null;
  content_type?: string | null;
  /** In bytes. Given, no other size can be sent. */
  size?: number | null;
}

export interface CreateWebhookOptions extends CallOptions {
  name?: string | null;
  /** Types to hear besides `memory.admitted`. */
  events?: ("memory.admitted" | "memory.updated" | "memory.deleted" | "ingest.failed" | "approval.requested" | "erasure.completed" | "reminder.due")[];
  /** False leaves out `memory.admitted`. */
  admitted?: boolean;
}

export interface ListDeliveriesOptions extends CallOptions {
  /** `dead` lists the dead letters. */
  status?: "pending" | "delivered" | "dead" | "withheld";
  /** The `next_cursor` of the page before. */
  cursor?: string;
  limit?: number;
}

export interface RotateWebhookSecretOptions extends CallOptions {
  /** How long the old secret signs too. Send 0 if it has leaked. */
  overlap_seconds?: number;
}
