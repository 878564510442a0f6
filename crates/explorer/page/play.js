// Playing a position against the engine, or against somebody else.

import { button, counted, fill, h, keepingFocus } from "./dom.js";
import { aftermath, continuations, gesture, withTiles } from "./gestures.js";
import { pageOf, shortName } from "./moves.js";
import { opponent, read, signed } from "./part.js";
import { portrait, sideBySide } from "./picture.js";
import { ask, Bar, readParts, setPosition, source } from "./position.js";
import { choice } from "./tools.js";

/** @import { Child } from "./dom.js" */
/** @import { Gesture, Move } from "./gestures.js" */
/** @import { Part, Player } from "./part.js" */
/** @typedef {{parts: Part[], toMove: Player, last?: {move: Move, changed: string[], remark?: string}}} Turn */

/** The engine's move waits this long, in milliseconds, so that the user's own can be seen first. */
const PAUSE = 350;

/** @type {Record<string, string>} */
const HINTS = {
  wins: "This move wins:",
  loses: "No move wins against best play. You could try:",
  guess: "The engine cannot tell in time. It would try:",
};

/** @param {Player} player */
const named = (player) => h("b", { class: player.toLowerCase() }, player);

export class PlayView {
  #bar = new Bar("play");
  #settings = h("div", { class: "controls" });
  #table = h("div", { class: "table-top" });
  #status = h("p", { id: "status", role: "status" });
  #buttons = h("div", { class: "controls" });
  #offers = h("div", { class: "offers", role: "group", "aria-label": "Your moves" });
  #log = h("ol", { class: "log", "aria-label": "Moves so far" });
  /** @type {Turn[]} */
  #turns = [];
  /** @type {(Move & Gesture)[]} The user's moves, while it is their turn. */
  #moves = [];
  #count = 0;
  /** @type {{part: number, keys: string[]}} The marks that have been clicked so far. */
  #clicked = { part: 0, keys: [] };
  /** @type {Move | undefined} */
  #hinted;
  #pages = 1;
  /** Counts changes of turn, so that an answer which comes after one can be dropped. */
  #epoch = 0;
  /** @type {Player | "both"} */
  #user;
  /** @type {Player} */
  #first;

  /** @param {URLSearchParams} query */
  constructor(query) {
    const as = query.get("as");
    this.#user = as === "Right" || as === "both" ? as : "Left";
    this.#first = query.get("first") === "Right" ? "Right" : "Left";
    const side = h("aside", { class: "game" }, this.#settings, this.#status, this.#buttons, this.#offers, this.#log);
    this.element = h("div", {}, this.#bar.element, h("div", { class: "split" }, this.#table, side));
    void this.#open();
  }

  get #turn() {
    return this.#turns[this.#turns.length - 1];
  }

  /** @param {Turn} turn */
  #isUsers = (turn) => this.#user === "both" || this.#user === turn.toMove;

  async #open() {
    const { parts, notes, failure } = await readParts(source());
    this.#bar.remark(notes);
    this.#bar.report(failure, () => this.#open());
    if (!failure) this.#restart(parts);
  }

  #restart(parts = this.#turns[0].parts) {
    const changed = () => {
      this.#restart();
      setPosition("play", source(), { as: this.#user, first: this.#first });
    };
    const user = choice(
      "You play",
      [
        ["Left", "Left"],
        ["Right", "Right"],
        ["both", "Both"],
      ],
      this.#user,
      (it) => ((this.#user = it), changed()),
    );
    const first = choice(
      "First move",
      [
        ["Left", "Left"],
        ["Right", "Right"],
      ],
      this.#first,
      (it) => ((this.#first = it), changed()),
    );
    /** @type {(name: string, control: Child) => Child} */
    const setting = (name, control) => h("div", { class: "setting" }, h("span", {}, name), control);
    keepingFocus(this.#settings, () => fill(this.#settings, setting("You play", user), setting("First move", first)));
    void this.#goTo([{ parts, toMove: this.#first }]);
  }

  /**
   * @param {Turn[]} turns
   * @returns {Promise<void>}
   */
  async #goTo(turns) {
    const epoch = ++this.#epoch;
    [this.#turns, this.#moves, this.#count, this.#hinted, this.#pages] = [turns, [], 0, undefined, 1];
    this.#clicked = { part: 0, keys: [] };
    const turn = this.#turn;
    const isUsers = this.#isUsers(turn);
    fill(this.#status, isUsers ? "…" : [named(turn.toMove), " is thinking…"]);
    this.#draw();
    this.#bar.report(null);
    const pause = new Promise((resolve) => setTimeout(resolve, isUsers ? 0 : PAUSE));
    /** @type {Record<string, any>} */
    const answer = {};
    const failure = await ask(
      isUsers ? "moves" : "reply",
      { parts: turn.parts.map(signed), player: turn.toMove },
      (event) => Object.assign(answer, event),
    );
    await pause;
    if (epoch !== this.#epoch || !this.element.isConnected) return;
    if (failure) {
      fill(this.#status, "The game is paused.");
      return this.#bar.report(failure, () => this.#goTo(turns));
    }
    turn.parts = withTiles(answer.parts, turn.parts);
    if (answer.reply) return this.#make(answer.reply, answer.verdict === "guess" ? "a guess" : undefined);
    this.#moves = (answer.moves ?? []).map((/** @type {Move} */ move) => ({
      ...move,
      ...gesture(turn.parts[move.part], move),
    }));
    this.#count = answer.count ?? 0;
    const winner = opponent(turn.toMove);
    const ending =
      this.#user === "both" ? [named(winner), " wins."] : winner === this.#user ? ["You win."] : ["The engine wins."];
    const prompt =
      this.#user === "both" ? [named(turn.toMove), " to move."] : ["Your move, as ", named(turn.toMove), "."];
    fill(this.#status, this.#count > 0 ? prompt : [named(turn.toMove), " has no move. ", ...ending]);
    this.#draw();
  }

  /**
   * @param {Move} move
   * @param {string} [remark]
   */
  #make(move, remark) {
    const { parts, toMove } = this.#turn;
    const { result, changed } = aftermath(parts[move.part], move, toMove);
    void this.#goTo([
      ...this.#turns,
      { parts: parts.with(move.part, result), toMove: opponent(toMove), last: { move, changed, remark } },
    ]);
  }

  async #hint() {
    const [epoch, { parts, toMove }] = [this.#epoch, this.#turn];
    const failure = await ask("reply", { parts: parts.map(signed), player: toMove }, ({ reply, verdict }) => {
      if (!reply || epoch !== this.#epoch) return;
      this.#hinted = reply;
      this.#clicked = { part: 0, keys: [] };
      fill(this.#status, HINTS[verdict], " ", this.#offer(reply));
      this.#draw();
    });
    this.#bar.report(failure);
  }

  /** The moves that agree with what has been clicked. */
  #candidates({ part, keys } = this.#clicked) {
    return this.#moves.filter((move) => keys.length === 0 || (move.part === part && continuations(move, keys)));
  }

  /**
   * Takes a click as the next step of a move, or else as the first. A move is made once nothing else can be meant.
   * @param {number} part
   * @param {string} key
   */
  #pick(part, key) {
    const before = this.#clicked.part === part ? this.#clicked.keys : [];
    const readings = [[...before, key], ...(before.includes(key) ? [[]] : []), [key], []];
    const isRepeat = (/** @type {string[]} */ keys) =>
      keys.length > 1 && before.includes(key) && this.#candidates({ part, keys }).every((move) => !move.isOrdered);
    const keys = readings.find((keys) => !isRepeat(keys) && this.#candidates({ part, keys }).length > 0) ?? [];
    this.#clicked = { part, keys };
    const candidates = this.#candidates();
    if (keys.length > 0 && candidates.length === 1) this.#make(candidates[0]);
    else this.#draw();
  }

  /** @param {Move} move */
  #describe(move, parts = this.#turn.parts) {
    const name = move.result.html ? undefined : shortName(move);
    const drawing = () => sideBySide([move.result], (part) => portrait(part, { small: true }));
    return [parts.length > 1 && h("span", { class: "faint" }, `part ${move.part + 1}: `), name ?? drawing()];
  }

  /** @param {Move} move */
  #offer(move) {
    return button(this.#describe(move), () => this.#make(move), { "data-key": `${move.part} ${move.name}` });
  }

  #draw() {
    const { parts, last } = this.#turn;
    const candidates = this.#candidates();
    /** @type {(part: Part, i: number) => Element} */
    const draw = (part, i) => {
      const chosen = this.#clicked.part === i ? this.#clicked.keys : [];
      const open = candidates.filter((move) => move.part === i).flatMap((move) => continuations(move, chosen) ?? []);
      const hinted = this.#hinted?.part === i ? gesture(part, this.#hinted).keys : [];
      const changed = last?.move.part === i ? last.changed : [];
      const start = read(this.#turns[0].parts[i]?.text ?? "")?.model;
      const whole = start?.kind === "bush" && parts.length === this.#turns[0].parts.length ? start.edges : undefined;
      const classes = { chosen, hinted, changed, [chosen.length > 0 ? "next" : "open"]: open };
      const canPick = (/** @type {string} */ key) => part.sketch?.kind !== "bush" || key.startsWith("e");
      return h(
        "div",
        { class: "canvas", "data-part": i },
        portrait(part, { pick: (key) => this.#pick(i, key), canPick, classes, whole }),
      );
    };
    const focused = document.activeElement?.closest("[data-part]")?.getAttribute("data-part");
    const key = document.activeElement?.getAttribute("data-key");
    fill(this.#table, sideBySide(parts, draw));
    const canvas = this.#table.querySelector(`[data-part="${focused}"]`);
    /** @type {HTMLElement | null | undefined} */ (
      canvas?.querySelector(`[data-key="${CSS.escape(key ?? "")}"]`) ?? canvas?.querySelector("[data-key]")
    )?.focus();

    const undoTo = this.#turns.slice(0, -1).findLastIndex(this.#isUsers);
    const shown = this.#pages * pageOf(candidates);
    const canClick = candidates.some((move) => continuations(move, this.#clicked.keys)?.length);
    const more = () => {
      this.#pages += 2;
      this.#draw();
    };
    keepingFocus(/** @type {HTMLElement} */ (this.#buttons.parentElement), () => {
      fill(
        this.#buttons,
        button("Undo", () => this.#goTo(this.#turns.slice(0, undoTo + 1)), {
          disabled: undoTo < 0,
          "data-key": "undo",
        }),
        button("Hint", () => this.#hint(), { disabled: this.#count === 0, "data-key": "hint" }),
        button("New game", () => this.#restart(), { "data-key": "new" }),
      );
      fill(
        this.#offers,
        candidates.length > 0 &&
          h("p", { class: "hint" }, canClick ? "Click in the picture, or choose a move:" : "Choose a move:"),
        candidates.slice(0, shown).map((move) => this.#offer(move)),
        candidates.length > shown && button("More…", more, { class: "quiet", "data-key": "more" }),
        this.#count > this.#moves.length &&
          h("p", { class: "note" }, `Only the first ${counted(this.#moves.length, "move")} are offered.`),
      );
    });
    const entry = (/** @type {Turn} */ { parts, toMove, last }) =>
      last &&
      h(
        "li",
        {},
        named(opponent(toMove)),
        " ",
        this.#describe(last.move, parts),
        last.remark && h("span", { class: "faint" }, ` (${last.remark})`),
      );
    fill(this.#log, this.#turns.map(entry));
  }
}
