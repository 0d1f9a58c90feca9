import { Core } from "../generated/storyhelm_wasm.js";
import { checkedText, refusing, StoryhelmError } from "./error.js";
import { gather } from "./files.js";
import { Names, PLOT_POINTS, ROOMS } from "./names.js";
import type { Budget, Description, Options, Reply, Request, Score, Source, WeighedMove } from "./types.js";

const REFUSED = -2;

interface Origin {
  path: string;
  options: string;
  source: Source;
}

/** One playthrough of content of any kind. Every method but the two requests throws a refusal as a `StoryhelmError`. */
export class Session {
  readonly #core: Core;
  readonly #origin: Origin;
  #names: Names;

  private constructor(core: Core, origin: Origin) {
    this.#core = core;
    this.#origin = origin;
    this.#names = new Names(core);
  }

  /** Serves the content at `path`. A large story with no policy is trained for first, which blocks for minutes. */
  static async from(source: Source, path: string, options: Options = {}): Promise<Session> {
    const origin = { path: checkedText(path, "the path"), options: JSON.stringify(options), source };
    const files = await gather(path, origin.options, source);
    return new Session(refusing(() => new Core(path, files, origin.options)), origin);
  }

  /** Another playthrough from the same point on, which shares all that was prepared. */
  copy(): Session {
    return new Session(this.#core.copy(), { ...this.#origin });
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  close(): void {
    this.#core.free();
  }

  /** The warnings of the content in play. */
  get warnings(): string[] {
    return this.#core.warnings();
  }

  /** Speaks the line protocol. A refusal is a reply like any other. */
  request<Fields = Record<string, unknown>>(request: Request): Reply<Fields> {
    return JSON.parse(this.requestText(JSON.stringify(request))) as Reply<Fields>;
  }

  /** Like `request`, in JSON text. */
  requestText(request: string): string {
    const reply = this.#core.request(checkedText(request, "a request"));
    // After a reload the numbers may mean other things.
    if (reply.startsWith('{"ok":true,"changes"')) this.#names = new Names(this.#core);
    return reply;
  }

  /** Like `request`, but throws a refusal. */
  call<Fields = Record<string, unknown>>(op: string, fields: object = {}): Fields {
    const reply = this.request<Fields>({ op, ...fields });
    if (!reply.ok) throw new StoryhelmError(reply);
    return reply;
  }

  /** Reads the content again, keeps the playthrough, and says what has changed. A faulty edit changes nothing. */
  async reload(source: Source = this.#origin.source): Promise<string[]> {
    const files = await gather(this.#origin.path, this.#origin.options, source);
    const changes = refusing(() => this.#core.reload(files));
    this.#origin.source = source;
    this.#names = new Names(this.#core);
    return changes;
  }

  /** Starts a new playthrough, with this seed or the next. */
  reset(seed?: number): void {
    const isPlain = seed !== undefined && Number.isSafeInteger(seed) && seed >= 0;
    if (!(isPlain && this.#core.restart(seed))) this.call("reset", { seed });
  }

  /** The playthrough, as data that `JSON` can store and any of Storyhelm's interfaces can load. */
  save(): unknown {
    return this.call("save").save;
  }

  /** Takes up a saved playthrough, and says how the content has changed since. */
  load(save: unknown): string[] {
    return this.call<{ changes: string[] }>("load", { save }).changes;
  }

  /** Whether a decision is due. */
  get mayAct(): boolean {
    return this.#checked(this.#core.may_act()) === 1;
  }

  /** Reports a plot point, and says whether the story has ended. */
  happened(plotPoint: string): boolean {
    return this.#checked(this.#core.report(this.#names.number(PLOT_POINTS, plotPoint))) === 1;
  }

  /** Reports the room that the player has gone to. */
  moved(room: string): void {
    this.#checked(this.#core.moved(this.#names.number(ROOMS, room)));
  }

  /** Thinks for one frame, puts nothing in force, and says whether more thought would change nothing. */
  think({ us, work }: Budget): boolean {
    const amount = us ?? work;
    if (!(amount >= 0) || (us !== undefined && work !== undefined)) throw new TypeError("give either us or work");
    return this.#checked(us === undefined ? this.#core.think_work(amount) : this.#core.think_us(amount)) === 1;
  }

  /** Puts the best move so far in force. `null` is a pass. */
  commit(): string | null {
    return this.#names.action(this.#checked(this.#core.commit()));
  }

  /** Thinks within the session's budget, and commits. */
  decide(): string | null {
    return this.#names.action(this.#checked(this.#core.decide()));
  }

  /** Sets the actions that the game cannot carry out for now. */
  unavailable(actions: string[]): void {
    this.call("unavailable", { actions });
  }

  /** Undoes this turn's action, and names it. */
  failed(): string {
    return this.call<{ undone: string }>("failed").undone;
  }

  /** Reports that the game has moved a plot point. */
  placed(plotPoint: string, room: string): void {
    this.call("placed", { plot_point: plotPoint, room });
  }

  /** The story's plot points, actions and rooms. */
  describe(): Description {
    return this.call("describe");
  }

  /** The probability of each plot point that could happen next. */
  predict(): Record<string, number> {
    return this.call<{ next: Record<string, number> }>("predict").next;
  }

  /** The score of the story so far. */
  score(): Score {
    return this.call("score");
  }

  /** The moves that the latest decision weighed. */
  explain(): WeighedMove[] {
    return this.call<{ moves: WeighedMove[] }>("explain").moves;
  }

  #checked(result: number): number {
    if (result === REFUSED) throw new StoryhelmError({ error: this.#core.refusal() });
    return result;
  }
}
