// The worksheet's inputs and results: running them in order, and keeping them.

import { namesOf } from "./definitions.js";
import { toast } from "./dom.js";
import { WorkerConnection } from "./worker_connection.js";

/** @import { Ruleset } from "./catalogue.js" */
/** @import { Failure } from "./worker_connection.js" */
/** @import { Figure, Table, Value } from "./show.js" */
/** @typedef {{value?: Value, figure?: Figure, table?: Table, note?: string}} Output */
/**
 * One input, with what came of it. It sees the definitions of the cells above.
 * @typedef {object} Cell
 * @property {string} source
 * @property {"waiting" | "running" | "done"} state
 * @property {Output[]} outputs
 * @property {Failure | null} failure
 * @property {string[]} definitions
 * @property {Ruleset[]} rulesets
 */

/** The name under which the browser keeps a worksheet. Its number is the version of the format. */
const KEY = "dayzero worksheet 1";

/** @type {(source: string) => Cell} */
const fresh = (source) => ({ source, state: "waiting", outputs: [], failure: null, definitions: [], rulesets: [] });

/** @type {Failure} */
const NOT_RUN = { message: "Not run.", stopped: true };

/**
 * Each tab has its own worksheet, and a new tab starts from the one that was changed last.
 * @returns {{cells: Cell[], draft: string}}
 */
function restore() {
  try {
    const { cells, draft } = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "");
    const settled = (/** @type {Cell} */ cell) =>
      cell.state === "done" ? cell : { ...cell, state: "done", failure: NOT_RUN };
    return { cells: cells.map(settled), draft };
  } catch {
    return { cells: [], draft: "" };
  }
}

class Sheet {
  connection = new WorkerConnection();
  /** @type {Cell[]} */
  cells = [];
  /** What has been typed but not yet entered. */
  draft = "";
  /** @type {(cell?: Cell) => void} Told of a change to one cell, or to the list of them. */
  onchange = () => {};
  /** @type {(names: string[]) => void} */
  ondefine = () => {};
  #isRunning = false;
  #isUnsaved = false;

  constructor() {
    Object.assign(this, restore());
    addEventListener("pagehide", () => this.#save());
  }

  /** @param {Cell} [cell] Only those above it count. */
  definitions(cell) {
    return this.cells.slice(0, cell && this.cells.indexOf(cell)).flatMap(({ definitions }) => definitions);
  }

  /** @param {string[]} sources */
  append(...sources) {
    this.cells.push(...sources.map(fresh));
    this.#changed();
  }

  /**
   * Runs a cell again, perhaps with other text.
   * @param {Cell} cell
   */
  rerun(cell, source = cell.source) {
    this.#reset(cell);
    cell.source = source;
    this.#changed();
  }

  /** @param {Cell} cell */
  remove(cell) {
    this.#reset(cell);
    this.cells = this.cells.filter((other) => other !== cell);
    this.#changed();
  }

  /** @param {string[]} sources */
  replaceAll(sources) {
    const former = this.cells;
    former.forEach((cell) => cell.state === "running" && this.#reset(cell));
    this.restoreCells(sources.map(fresh));
    return former;
  }

  /** @param {Cell[]} cells */
  restoreCells(cells) {
    this.cells = cells;
    this.#changed();
  }

  /** @param {string} draft */
  setDraft(draft) {
    this.draft = draft;
    this.#saveSoon();
  }

  /** The worksheet as a script. An input that failed becomes a comment, so that the rest still runs. */
  script() {
    const text = (/** @type {Cell} */ { source, failure }) =>
      failure && !failure.stopped ? source.replace(/^/gm, "# ") : source;
    return this.cells.map((cell) => `${text(cell)}\n`).join("\n");
  }

  /** @param {Cell} cell */
  #reset(cell) {
    const [wasRunning, defined] = [cell.state === "running", cell.definitions.length > 0];
    Object.assign(cell, fresh(cell.source));
    if (wasRunning) this.connection.stop();
    if (defined) this.#resetBelow(cell);
  }

  /**
   * No result is left standing that came from definitions which have since changed.
   * @param {Cell} cell
   */
  #resetBelow(cell) {
    for (const later of this.cells.slice(this.cells.indexOf(cell) + 1)) {
      if (later.state === "running") this.connection.stop();
      if (later.state !== "waiting") this.onchange(Object.assign(later, fresh(later.source)));
    }
  }

  #changed() {
    this.onchange();
    this.#saveSoon();
    void this.#runWaiting();
  }

  async #runWaiting() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let cell; (cell = this.cells.find(({ state }) => state === "waiting"));) await this.#run(cell);
    this.#isRunning = false;
  }

  /** @param {Cell} cell */
  async #run(cell) {
    cell.state = "running";
    this.onchange(cell);
    /** @type {{definitions: string[], rulesets: Ruleset[]}} */
    let defined = { definitions: [], rulesets: [] };
    const failure = await this.connection.ask(
      { op: "run", source: cell.source, definitions: this.definitions(cell) },
      (event) => {
        if (event.output) {
          cell.outputs.push(event.output);
          this.onchange(cell);
        } else {
          defined = { definitions: event.definitions, rulesets: event.rulesets };
        }
      },
    );
    // It was edited or removed meanwhile.
    if (cell.state !== "running" || !this.cells.includes(cell)) return;
    Object.assign(cell, { state: "done", failure });
    if (!failure && defined.definitions.length > 0) {
      const names = defined.definitions.flatMap(namesOf);
      cell.definitions = defined.definitions;
      cell.rulesets = defined.rulesets.filter(({ name }) => names.includes(name));
      this.#resetBelow(cell);
      this.ondefine(names);
    }
    for (const waiting of this.cells.filter(({ state }) => state === "waiting" && failure?.stopped)) {
      this.onchange(Object.assign(waiting, { state: "done", failure: NOT_RUN }));
    }
    this.onchange(cell);
    this.#saveSoon();
  }

  #saveSoon() {
    if (!this.#isUnsaved) setTimeout(() => this.#save(), 500);
    this.#isUnsaved = true;
  }

  #save() {
    if (!this.#isUnsaved) return;
    this.#isUnsaved = false;
    // If the results do not fit, the inputs still may.
    const lean = this.cells.map((cell) =>
      cell.outputs.length > 0 ? { ...cell, outputs: [], failure: cell.failure ?? NOT_RUN } : cell,
    );
    const isKept = [this.cells, lean].some((cells) => {
      try {
        const text = JSON.stringify({ cells, draft: this.draft });
        [sessionStorage, localStorage].forEach((storage) => storage.setItem(KEY, text));
        return true;
      } catch {
        return false;
      }
    });
    if (!isKept) toast("The browser will not keep this worksheet. Save it as a file.");
  }
}

export const sheet = new Sheet();
