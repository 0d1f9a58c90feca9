/** The options of `storyhelm serve`, under the same names. */
export interface Options {
  strategy?: string;
  player?: string;
  weights?: Record<string, number>;
  variety?: number;
  effort?: number;
  policy?: string;
  budget_us?: number;
  budget_work?: number;
  seed?: number;
}

/** What thinking may take: microseconds, or positions examined. Only work replays exactly. */
export type Budget = { us: number; work?: never } | { work: number; us?: never };

/** What a file holds. */
export type Content = string | Uint8Array;

/** Where files come from: all of them by path, or a function that gives one, and nothing if there is none. */
export type Source = Record<string, Content> | ((path: string) => Content | undefined | Promise<Content | undefined>);

/** One located fault in a file. */
export interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  line: number;
  column: number;
  message: string;
  text: string;
}

/** A request of the line protocol. */
export interface Request {
  op: string;
  [field: string]: unknown;
}

/** A request that was refused. Nothing has changed. */
export interface Refusal {
  ok: false;
  error: string;
  diagnostics?: Diagnostic[] | null;
}

/** A reply of the line protocol. */
export type Reply<Fields = Record<string, unknown>> = ({ ok: true } & Fields) | Refusal;

/** How good the story is so far, from 0 to 1. */
export interface Score {
  score: number;
  features: Record<string, number>;
}

/** A move that a decision weighed. */
export interface WeighedMove extends Score {
  action: string | null;
  chosen: boolean;
  value: number;
  later_loss: number;
}

/** What a story holds. */
export interface Description {
  name: string;
  plot_points: { id: string; room: string; thought: string | null; ending: boolean; text: string | null }[];
  actions: {
    id: string;
    effects: { verb: "hint" | "cause" | "deny" | "reenable"; plot_point: string }[];
    manipulation: number;
    text: string | null;
  }[];
  rooms: string[];
}
