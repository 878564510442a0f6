// Asking the server's workers, and showing how far they have come.

import { button, counted, fill, h } from "./dom.js";

/** @typedef {{message: string, help?: string | null, range?: [number, number] | null, stopped?: boolean}} Failure */
/** @typedef {{seconds: number, bytes: number, positions: number, items: [number, number] | null}} Progress */
/** @typedef {{op: string, definitions: string[], [field: string]: unknown}} Request */
/** @typedef {(event: Record<string, any>) => void} Listener */
/** @typedef {{id: number, text: string, listen: Listener, finish: (failure: Failure | null) => void, canRetry: boolean}} Pending */

/** The server's bound on a message, in bytes. */
const MAX_MESSAGE = 1 << 20;

/** @type {Failure} What became of a request that the user stopped. */
const STOPPED = { message: "Stopped.", stopped: true };

/** @type {Failure} What became of a request that a later one replaced. */
export const STALE = { message: "Stopped.", stopped: true };

/** The connection to one worker. It carries one request at a time, and a new one cancels the old. */
export class WorkerConnection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Pending | undefined} */
  #pending;
  #requests = 0;
  #report = h("span", { class: "report" });

  /** The progress of the request, and its Stop button. Hidden while there is none. */
  activity = h(
    "div",
    { class: "activity", hidden: true },
    h("span", { class: "spinner" }),
    this.#report,
    button("Stop", () => this.stop(), { title: "Stop (Esc)" }),
  );

  /**
   * @param {Request} request
   * @param {Listener} listen Hears each event.
   * @returns {Promise<Failure | null>}
   */
  ask(request, listen) {
    const id = ++this.#requests;
    const text = JSON.stringify({ id, ...request });
    if (new Blob([text]).size > MAX_MESSAGE) {
      this.stop(STALE);
      const message = "this input and the definitions above it exceed the limit of 1 MiB";
      return Promise.resolve({ message, help: "put long scripts in a file for `dayzero serve --load`" });
    }
    this.#finish(STALE);
    this.#report.textContent = "Calculating";
    this.activity.hidden = false;
    return new Promise((finish) => {
      this.#pending = { id, text, listen, finish, canRetry: true };
      this.#send();
    });
  }

  stop(failure = STOPPED) {
    if (this.#pending && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send('{"op":"stop"}');
    this.#finish(failure);
  }

  /** Ends the worker, which frees its memory. The next request starts another. */
  close() {
    this.#finish(STALE);
    this.#socket?.close();
    this.#socket = undefined;
  }

  /** @param {Failure | null} failure */
  #finish(failure) {
    this.#pending?.finish(failure);
    this.#pending = undefined;
    this.activity.hidden = true;
  }

  #send() {
    this.#socket ??= this.#connect();
    if (this.#pending && this.#socket.readyState === WebSocket.OPEN) this.#socket.send(this.#pending.text);
  }

  #connect() {
    const socket = new WebSocket(`ws://${location.host}/worker`);
    socket.onopen = () => this.#send();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ reason, wasClean }) => {
      if (socket !== this.#socket) return;
      this.#socket = undefined;
      // A worker is ended when it is idle or slow to stop, and that may cross with a new request.
      if (this.#pending?.canRetry) {
        this.#pending.canRetry = false;
        this.#send();
      } else if (wasClean) {
        this.#finish({ message: reason || "the worker ended before it had an answer" });
      } else {
        this.#finish({
          message: "the server does not answer",
          help: "start `dayzero serve` again; the worksheet is safe",
        });
      }
    };
    return socket;
  }

  /** @param {Record<string, any>} event */
  #hear(event) {
    const pending = this.#pending;
    if (!pending || event.id !== pending.id) return;
    if (event.started) pending.canRetry = false;
    else if (event.progress) fill(this.#report, summary(event.progress));
    else if (event.done) this.#finish(event.error);
    else pending.listen(event);
  }
}

/** @param {Progress} progress */
function summary({ seconds, bytes, positions, items }) {
  const facts = [
    items && `${items[0].toLocaleString("en")} of ${counted(items[1], "item")}`,
    positions > 0 && counted(positions, "position"),
    `${Math.round(bytes / 2 ** 20).toLocaleString("en")} MiB`,
    `${seconds} s`,
  ];
  return facts.filter(Boolean).join(" · ");
}
