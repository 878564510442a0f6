// The position that the views share, and the address that reproduces it.

import { builtInRulesets, catalogue } from "./catalogue.js";
import { namesOf, needed } from "./definitions.js";
import { button, CODE, copy, fill, h, prose } from "./dom.js";
import { WorkerConnection, STALE } from "./worker_connection.js";
import { sheet } from "./sheet.js";
import { complaint, marked } from "./show.js";

/** @import { Ruleset } from "./catalogue.js" */
/** @import { Failure, Listener } from "./worker_connection.js" */
/** @import { Part } from "./part.js" */

/** One worker serves all the views of a position, so what one has found the next need not find again. */
export const connection = new WorkerConnection();

/** The position, as an expression. */
let current = "domineering(3, 3)";
/** @type {string[]} Definitions that came with an address. They hide the worksheet's, until it redefines them. */
let borrowed = [];
/** @type {Ruleset[]} */
let borrowedRulesets = [];

sheet.ondefine = (names) => {
  borrowed = borrowed.filter((definition) => !namesOf(definition).some((name) => names.includes(name)));
  borrowedRulesets = borrowedRulesets.filter(({ name }) => !names.includes(name));
};

export const source = () => current;

/** @param {string} text */
export const definitionsFor = (text) => needed(text, [...sheet.definitions(), ...borrowed]);

/** The user's own rulesets. Of two with one name, the later stands. */
export function ownRulesets() {
  const all = [...catalogue.loaded, ...sheet.cells.flatMap(({ rulesets }) => rulesets), ...borrowedRulesets];
  return [...new Map(all.map((ruleset) => [ruleset.name, ruleset])).values()];
}

/** @param {string | undefined} name */
export const rulesetNamed = (name) => [...ownRulesets(), ...builtInRulesets].find((ruleset) => ruleset.name === name);

/**
 * The address of a view of a position. It carries the definitions that the position needs.
 * @param {string} view
 * @param {Record<string, string>} settings
 */
export function address(
  view,
  text = current,
  settings = {},
  definitions = definitionsFor([text, ...Object.values(settings)].join(" ")),
) {
  const fields = [["g", text], ...Object.entries(settings), ...definitions.map((definition) => ["with", definition])];
  const encode = (/** @type {string} */ value) =>
    encodeURIComponent(value.toWellFormed())
      .replace(/%2C|%3A|%2F/g, decodeURIComponent)
      .replaceAll("%20", "+");
  // Mail and chat programs leave final punctuation out of a link.
  const escape = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16)}`;
  return `#/${view}?${fields.map(([name, value]) => `${name}=${encode(value)}`).join("&")}`.replace(/[)*.,:]$/, escape);
}

/**
 * Takes up the position in an address, if it has one.
 * @param {URLSearchParams} query
 */
export function adopt(query) {
  const text = query.get("g");
  if (text === null) return;
  current = text;
  const carried = query.getAll("with");
  borrowed = carried.join("\n") === needed(text, sheet.definitions()).join("\n") ? [] : carried;
  borrowedRulesets = borrowedRulesets.filter(({ definition }) => definition && borrowed.includes(definition));
}

let addressTimer = 0;

/**
 * Changes the position, and the address with it.
 * @param {string} view
 * @param {string} text
 * @param {Record<string, string>} [settings]
 */
export function setPosition(view, text, settings) {
  current = text;
  clearTimeout(addressTimer);
  const [from, to] = [location.hash, address(view, text, settings)];
  try {
    history.replaceState(null, "", to);
  } catch {
    // Browsers refuse or ignore changes of address that come too fast, as from a key held down.
  }
  if (location.hash !== to)
    addressTimer = setTimeout(() => location.hash === from && setPosition(view, text, settings), 1000);
}

/**
 * Asks the worker about some text, under the definitions that it needs.
 * @param {string} op
 * @param {{source?: string, parts?: string[], [field: string]: unknown}} fields
 * @param {Listener} listen
 */
export const ask = (op, fields, listen) =>
  connection.ask(
    { op, definitions: definitionsFor(fields.source ?? fields.parts?.join(" ") ?? ""), ...fields },
    listen,
  );

/**
 * Reads an expression as the parts of a sum.
 * @param {string} text
 */
export async function readParts(text) {
  /** @type {Part[]} */
  let parts = [];
  /** @type {string[]} */
  let notes = [];
  const failure = await ask("read", { source: text }, (event) => {
    if (event.parts) return ({ parts, notes } = event);
    const found = /** @type {Ruleset[]} */ (event.rulesets).filter(
      ({ definition }) => definition && borrowed.includes(definition),
    );
    borrowedRulesets = [...borrowedRulesets.filter(({ name }) => !found.some((it) => it.name === name)), ...found];
  });
  return { parts, notes, failure };
}

/** The top of each view: the position as text, the progress of the work on it, and what went wrong. */
export class Bar {
  field = h("input", { ...CODE, id: "position", value: current });
  #trouble = h("div", { class: "trouble" });
  #notes = h("div", { class: "notes" });

  /** @param {string} view */
  constructor(view) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const to = address(view, this.field.value.trim() || "0");
      if (new URL(to, location.href).href === location.href) dispatchEvent(new HashChangeEvent("hashchange"));
      else location.hash = to;
    };
    const form = h(
      "form",
      { onsubmit },
      h("label", { for: "position" }, "Position"),
      this.field,
      h("button", {}, "Go"),
      button("Copy link", () => copy(location.href), { class: "quiet" }),
    );
    connection.activity.classList.add("floating");
    this.element = h("section", { class: "bar" }, form, this.#notes, this.#trouble, connection.activity);
  }

  /**
   * Shows the remarks about how the typed position was read.
   * @param {string[]} notes
   */
  remark(notes) {
    fill(
      this.#notes,
      notes.map((note) => h("p", { class: "note", role: "status" }, prose(note))),
    );
  }

  /**
   * Shows how a request ended, unless it was only replaced by another.
   * @param {Failure | null} failure
   * @param {() => unknown} [resume]
   * @param {string} text What the failure's range is a range of.
   */
  report(failure, resume, text = current) {
    if (failure === STALE) return;
    const again = () => {
      fill(this.#trouble);
      resume?.();
    };
    fill(
      this.#trouble,
      failure?.range && h("pre", {}, marked(text, failure.range)),
      failure && complaint(failure),
      failure && resume && !failure.range && button(failure.stopped ? "Resume" : "Try again", again),
    );
  }
}
