/** A field's name, or a place in a list or tuple, at each level from a file's root. */
type Path = (string | number)[];

/** A RON value. It has `text`, `list`, `fields`, `items` or `raw`. */
interface Tree {
  text?: string;
  /** A rule's text as a sentence. */
  reads?: string;
  list?: Tree[];
  name?: string;
  fields?: [string, Tree][];
  items?: Tree[];
  raw?: string;
}

type Edit =
  | { do: "set" | "add"; path: Path; value: Tree }
  | { do: "remove" | "duplicate" | "swap"; path: Path }
  | { do: "label"; path: Path; keys: string[] }
  | { do: "enlist"; path: Path; key: string };
type Phrase = "condition" | "changes" | "intents";
type Child = Node | string | number | false | null | undefined | Child[];
type Params = Record<string, string | undefined>;
/** It fills `root`. `signal` ends its listeners when another view is shown. */
type View = (root: HTMLElement, params: Params, signal: AbortSignal) => Promise<void>;

interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  line: number;
  column: number;
  message: string;
  path: Path;
}

interface Status {
  unsaved: string[];
  conflicts: string[];
  can_undo: boolean;
  can_redo: boolean;
}

interface Folder {
  root: string;
  files: string[];
  is_whole: boolean;
  works: { main: string; kind: string }[];
  examples: [string, string, string][];
}

interface Predicate {
  id: string;
  spelt: string;
  category: string;
  is_trait: boolean;
  is_plain: boolean;
  of: string[];
  to: string[] | null;
  range: [number, number] | null;
  default: number;
}

interface Glossary {
  predicates: Predicate[];
  objects: { id: string; spelt: string; name: string; kind: string }[];
  moods: string[];
  pronouns: string[];
}

interface Outline {
  title: string | null;
  fields: string[];
  lists: Record<string, (string | null)[]>;
  names: [string, string][];
}

interface Work {
  kind: string;
  files: string[];
  outlines: Record<string, Outline>;
  /** Of the files as they were outlined. */
  revisions: Record<string, string | null>;
  glossary: Glossary | null;
}

/** An item of one of a work's own lists. */
interface Entry {
  file: string;
  path: [string, number];
  id: string;
}

interface Field {
  key: string;
  label: string;
  type:
    | "text"
    | "prose"
    | "number"
    | "flag"
    | "name"
    | "names"
    | "kind"
    | "rule"
    | "list"
    | "record"
    | "lines"
    | "effects"
    | "raw";
  /** The vocabulary that is offered. */
  from?: string;
  phrase?: Phrase;
  shape?: Shape;
  hint?: string;
  /** Shown only once it has a value, or is asked for. */
  isRare?: boolean;
  /** Never taken out of the file when it is empty. */
  isNeeded?: boolean;
}

interface Shape {
  noun: string;
  fields: Field[];
  /** The roles that its rules may use, besides those of what it is in. */
  roles?: string[];
  /** The fields that it can also be written as: one alone, or two as a pair. */
  short?: string[];
  /** The fields of a new one. */
  fresh?: () => [string, Tree][];
}

/** One value of a form, and the way to change it. */
interface Slot {
  tree: Tree | undefined;
  path(): Path;
  /** Whether the file has it now. */
  has(): boolean;
  /** The edits that give it this value, or take it out. */
  change(value: Tree | null): Edit[];
  /** The edits that must come before any within it. */
  open(): Edit[];
}

/** What the parts of one form share. */
interface Form {
  roles: string[];
  place(path: Path): { file: string; path: Path };
  /** For typing. `edits` is asked when its turn comes, and the reply is the value at `slot`. */
  type(slot: Slot, edits: () => Edit[], then?: (value: Tree | null) => void): void;
  /** For a step of its own, which the field has already shown. */
  act(slot: Slot, edits: () => Edit[], onRefusal?: (why: string) => void): void;
  /** For a change of structure, after which the form is drawn again. */
  restructure(edits: () => Edit[], focus?: Path): void;
  /** Makes the place where diagnostics about `slot` are shown. */
  notes(slot: Pick<Slot, "path">): HTMLElement;
  /** An item on the page that is shown of each long list, by the list's path. */
  pages: Map<string, number>;
}

interface Line {
  speaker: string | null;
  text: string;
}
type Cue = Line | { slot: string; lines: Line[] };

interface Score {
  score: number;
  reasons: { because: string; weight: number; times: number; rule?: string }[];
}

interface MoveScore {
  move: string;
  name: string;
  refusal?: string;
  cast?: Record<string, string>;
  explanation?: { initiator: Score; responder: Score };
}

interface Link {
  relation: string;
  forward: boolean;
  /** The other edges between the same two concepts. */
  also?: Link[];
}

interface Idea {
  concepts: string[];
  links: Link[];
}
