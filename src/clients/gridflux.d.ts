/** `[row, column]` from 1 in a field, and `[x, y]` from 0 in a word search. */
export type Cell = readonly number[];

/** Row strings, rows of cells, or one string with line breaks. */
export type Grid = string | readonly (string | readonly (string | number)[])[];

export interface Bits {
  rows: number;
  columns: number;
  /** Base64 of the rows, each padded to whole bytes. The first cell is the highest bit, and 1 is blocked. */
  bits: string;
}

/** What any job may have. */
export interface Envelope {
  /** Echoed unchanged. An integer that a number cannot hold comes back as a `bigint`. */
  id?: string | number | bigint;
  meta?: unknown;
  input?: string;
  timeoutMs?: number;
  submission?: string | Answer;
}

export interface Query {
  start?: Cell;
  goal?: Cell;
  goals?: readonly Cell[];
}

export interface EscapeJob extends Envelope, Query {
  problem: 'escape' | 'route' | 'brutar';
  op?: 'solve' | 'check' | 'routes' | 'read' | 'keep' | 'reach';
  grid?: Grid | Bits;
  blocked?: string | readonly (string | number)[];
  moves?: readonly string[];
  diagonal?: boolean;
  costs?: 'numbers' | Readonly<Record<string, number>>;
  /** The name that the op `keep` gave to a field, or that job itself. */
  kept?: string | EscapeJob;
  avoid?: readonly Cell[];
  /** Changed cells, each `[row, column, cost]`. A cost of 0 blocks. */
  set?: readonly (readonly number[])[];
  size?: number;
  nearest?: boolean;
  maxCost?: number;
  distances?: boolean;
  path?: boolean | 'steps' | 'waypoints';
  queries?: readonly Query[];
}

export interface QueensJob extends Envelope {
  problem: 'queens' | 'rainhas';
  op?: 'solve' | 'check' | 'count' | 'read';
  queens?: number;
  size?: number;
  bestEffort?: boolean;
}

export interface WordSearchJob extends Envelope {
  problem: 'wordsearch';
  op?: 'solve' | 'check' | 'find' | 'read';
  grid?: Grid;
  from?: Cell;
  to?: Cell;
  words?: string | readonly string[];
  ignoreAccents?: boolean;
  limit?: number;
  origin?: 'bottom-left' | 'top-left';
}

/** A job of this problem. Those of a plug-in may have any members. */
export type Job<P extends string = (EscapeJob | QueensJob | WordSearchJob)['problem']> = { problem: P } & (
  P extends EscapeJob['problem'] ? EscapeJob
  : P extends QueensJob['problem'] ? QueensJob
  : P extends WordSearchJob['problem'] ? WordSearchJob
  : Envelope & Record<string, unknown>
);

/** An object, or its JSON as text or UTF-8. */
export type AnyJob = object | string | Uint8Array;

export interface Match {
  word: string;
  from: Cell;
  to: Cell;
}

/** The page of each problem says which members its answers have. */
export interface Answer {
  output?: string;
  solvable?: boolean;
  reason?: string;
  length?: number;
  cost?: number;
  path?: Cell[];
  start?: Cell;
  steps?: string | string[];
  partial?: boolean;
  waypoints?: Cell[];
  routes?: Answer[];
  kept?: string;
  count?: number;
  corner?: Cell;
  distances?: (number | null)[][];
  pawns?: number;
  board?: string[];
  lowerBound?: number;
  optimal?: boolean;
  solutions?: number;
  word?: string;
  matches?: Match[];
  missing?: string[];
  grid?: Grid | Bits;
  moves?: string[];
  diagonal?: boolean;
  costs?: 'numbers';
  goal?: Cell;
  goals?: Cell[];
  words?: string | string[];
  from?: Cell;
  to?: Cell;
  queens?: number;
  size?: number;
  verdict?: 'accepted' | 'wrong' | 'malformed';
}

export interface Fault {
  code: string;
  message: string;
  retryable: boolean;
  field?: string;
}

export type Result = {
  /** The job's place among the jobs, from 1. */
  line: number;
  id?: string | number | bigint;
  meta?: unknown;
  /** The line as it came, in which every number is exact. It is not enumerable. */
  text: string;
} & (
  | { status: 'ok'; problem: string; result: Answer; error?: undefined }
  | { status: 'error'; error: Fault; problem?: undefined; result?: undefined }
);

export interface ServerInfo {
  protocol: number;
  version: string;
  problems: string[];
  features: string[];
  limits: Record<string, number>;
}

export interface Options {
  token?: string;
  /** Gives another token when a server refuses this one. Jobs wait meanwhile. */
  askToken?: (refused: string | undefined) => string | Promise<string>;
  /** How long a job is tried in one outage. Default: 30,000. */
  retryForMs?: number;
  /** Hears when the last server goes away, and when one is there. */
  onWaiting?: (isWaiting: boolean, cause?: 'silent' | 'lost') => void;
  /** For a Node that has none, such as that of the package `ws`. */
  WebSocket?: new (url: any) => any;
}

export interface Solver {
  /** The job's `result`. It fails with a `JobError`, or with the reason of the signal, which also stops the work. */
  solve<P extends string>(job: Job<P> | string | Uint8Array, options?: { signal?: AbortSignal }): Promise<Answer>;
  /** As `solve`, but gives the whole result, also if that is an error. */
  request(job: AnyJob, options?: { signal?: AbortSignal }): Promise<Result>;
  /** What the last server to be reached said of itself. */
  readonly info: ServerInfo | undefined;
  /** Takes no more jobs, and closes the connections once the open ones are answered. */
  close(): Promise<void>;
}

/** A job's error. The code is `unavailable` or `unauthorized` if no server took the job. */
export class JobError extends Error {
  constructor(error: { code: string; message: string; field?: string });
  readonly code: string;
  /** The member at fault, if there is one. */
  readonly field: string | undefined;
}

/** A solver for any number of callers at once. A URL is like `ws://127.0.0.1:7080/v1/ws`. */
export function connect(urls: string | URL | (string | URL)[], options?: Options): Solver;

/**
 * Gives one result for each job, in order. Jobs are taken only as fast as their results are. If the jobs fail, those
 * before are answered first. Leaving the loop stops the server's work, and so does the signal.
 */
export function solve(
  urls: string | URL | (string | URL)[],
  jobs: Iterable<AnyJob> | AsyncIterable<AnyJob>,
  options?: Options & { signal?: AbortSignal },
): AsyncGenerator<Result, void>;
