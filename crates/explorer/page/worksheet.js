// The worksheet view: the inputs so far with their results, and the prompt.

import { needed } from "./definitions.js";
import { button, download, fill, h, keepingFocus, prose } from "./dom.js";
import { helpPanel } from "./help.js";
import { WorkerConnection } from "./worker_connection.js";
import { address } from "./position.js";
import { Prompt } from "./prompt.js";
import { sheet } from "./sheet.js";
import { complaint, copyButtons, figureView, formula, marked, tableView } from "./show.js";

/** @import { Cell, Output } from "./sheet.js" */

/** A script must fit in one request. */
const MAX_FILE = 1 << 20;

const SUGGESTIONS = [
  "{2|1} + {1|-1}",
  "^ > *",
  "info(domineering(3, 4))",
  "table(domineering, 1..3, 1..5)",
  "hasse(day(2))",
];

/**
 * A script's text: UTF-8, or UTF-16 with a byte order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  if (text.includes("\0")) throw new TypeError("not text");
  return text.replace(/\r\n?/g, "\n");
}

export class WorksheetView {
  #cells = h("div", { class: "cells" });
  #notice = h("div", { class: "trouble" });
  /** @type {WeakMap<Cell, HTMLElement>} */
  #elements = new WeakMap();
  /** @type {WeakMap<Output, HTMLElement>} */
  #outputs = new WeakMap();
  /** @type {{cell: Cell, prompt: Prompt} | undefined} */
  #editing;
  #name = "worksheet.dz";
  #prompt = new Prompt(sheet.draft, {
    enter: (text) => {
      this.#prompt.set("");
      fill(this.#notice);
      sheet.append(text);
      this.#prompt.element.scrollIntoView({ block: "nearest" });
    },
    change: (text) => sheet.setDraft(text),
  });

  constructor() {
    const picker = h("input", { type: "file", accept: ".dz,text/plain", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.#open(picker.files[0]);
      picker.value = "";
    });
    const tools = h(
      "div",
      { class: "controls" },
      button("Open…", () => picker.click()),
      button("Save", () => download(this.#name, sheet.script())),
      button("Run all", () => sheet.replaceAll(sheet.cells.map(({ source }) => source))),
      button("Clear", () => this.#replace([], "The worksheet was cleared.")),
      picker,
    );
    const help = helpPanel((example) => {
      this.#prompt.set(example);
      this.#prompt.field.focus();
    });
    this.#prompt.field.dataset.focus = "";
    this.element = h(
      "div",
      { class: "split worksheet" },
      h("div", {}, tools, this.#notice, this.#cells, this.#prompt.element),
      help,
    );
    sheet.onchange = (cell) => this.#draw(cell);
    this.#draw();
  }

  /**
   * @param {string[]} sources
   * @param {string} message
   */
  #replace(sources, message) {
    const former = sheet.replaceAll(sources);
    const undo = () => {
      fill(this.#notice);
      sheet.replaceAll([]);
      sheet.restoreCells(former);
    };
    fill(this.#notice, former.length > 0 && [h("p", { class: "note", role: "status" }, message), button("Undo", undo)]);
  }

  /** @param {File} file */
  async #open(file) {
    const refuse = (/** @type {string} */ why) =>
      fill(this.#notice, complaint({ message: `cannot open ${file.name}: ${why}` }));
    if (file.size > MAX_FILE) return refuse("it exceeds the limit of 1 MiB");
    const text = await file
      .arrayBuffer()
      .then((bytes) => decode(new Uint8Array(bytes)))
      .catch(() => undefined);
    if (text === undefined) return refuse("it is not UTF-8 text");
    // A script that does not parse stays in one piece, which then shows its error.
    let inputs = [text.trim()];
    const connection = new WorkerConnection();
    await connection.ask({ op: "split", source: text, definitions: [] }, (event) => (inputs = event.inputs));
    connection.close();
    this.#name = file.name.replace(/(\.\w+)?$/, ".dz");
    this.#replace(inputs, `${file.name} has replaced the worksheet.`);
  }

  /** @param {Cell} [changed] */
  #draw(changed) {
    const prompt = this.#prompt.element;
    const follows = prompt.contains(document.activeElement) && prompt.getBoundingClientRect().top < innerHeight;
    if (changed) {
      this.#cell(changed);
    } else {
      const suggestions = SUGGESTIONS.map((text) =>
        button(h("code", {}, text), () => (sheet.append(text), this.#prompt.field.focus())),
      );
      const welcome = h(
        "div",
        { class: "welcome" },
        h("p", {}, "Type a game, a comparison or a definition. For instance:"),
        h("div", { class: "controls" }, suggestions),
      );
      keepingFocus(this.element ?? this.#cells, () =>
        fill(this.#cells, sheet.cells.length > 0 ? sheet.cells.map((cell) => this.#cell(cell)) : welcome),
      );
    }
    if (follows) prompt.scrollIntoView({ block: "nearest" });
  }

  /** @param {Cell} cell */
  #edit(cell) {
    const former = this.#editing?.cell;
    const close = () => {
      this.#editing = undefined;
      this.#cell(cell).querySelector("button")?.focus();
    };
    const prompt = new Prompt(cell.source, { enter: (text) => (close(), sheet.rerun(cell, text)), cancel: close });
    this.#editing = { cell, prompt };
    if (former) this.#cell(former);
    this.#cell(cell);
    prompt.field.focus();
  }

  /** @param {Cell} cell */
  #cell(cell) {
    const element = this.#elements.get(cell) ?? h("article", { class: "cell" });
    this.#elements.set(cell, element);
    element.dataset.state = cell.state;
    const quiet = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
      button(label, onclick, { class: "quiet", "data-key": label });
    const tools = h(
      "div",
      { class: "actions" },
      quiet("Edit", () => this.#edit(cell)),
      quiet("Run again", () => sheet.rerun(cell)),
      quiet("Delete", () => sheet.remove(cell)),
    );
    const input = h("div", { class: "input" }, h("pre", {}, marked(cell.source, cell.failure?.range)), tools);
    const editor = this.#editing?.cell === cell ? this.#editing.prompt : undefined;
    if (editor) editor.field.dataset.key = "editor";
    keepingFocus(element, () =>
      fill(
        element,
        editor?.element ?? input,
        h(
          "div",
          { class: "results", "aria-live": "polite" },
          cell.outputs.map((output) => this.#output(cell, output)),
        ),
        cell.state === "running" && sheet.connection.activity,
        cell.state === "waiting" && h("p", { class: "note" }, "Waiting…"),
        cell.failure && complaint(cell.failure),
      ),
    );
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {Output} output
   */
  #output(cell, output) {
    const element = this.#outputs.get(output) ?? this.#newOutput(cell, output);
    this.#outputs.set(output, element);
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {Output} output
   */
  #newOutput(cell, output) {
    const { value, figure, table, note } = output;
    if (value) {
      const definitions = needed(value.form ?? "", [...sheet.definitions(cell), ...cell.definitions]);
      const link =
        value.form &&
        h(
          "a",
          { class: "quiet", href: address("board", value.form, {}, definitions.length > 0 ? definitions : undefined) },
          "Open on the board",
        );
      const cut =
        value.abbreviated &&
        h(
          "p",
          { class: "note" },
          prose("This is only the start. Save the worksheet, and `dayzero run` writes all of it."),
        );
      const isText = !value.html || (value.text.includes("\n") && !value.html.includes("<math"));
      return h(
        "div",
        { class: "result" },
        isText ? formula({ ...value, html: null }) : formula(value),
        cut,
        h("div", { class: "actions" }, copyButtons(value), link),
      );
    }
    const index = cell.outputs.filter((it) => it.figure ?? it.table).indexOf(output);
    const recipe = { source: cell.source, definitions: needed(cell.source, sheet.definitions(cell)), index };
    return figure
      ? figureView(figure, recipe)
      : table
        ? tableView(table, recipe)
        : h("p", { class: "note" }, prose(note ?? ""));
  }
}
