// The page's frame: which view the address asks for, the theme, and the keys that work everywhere.

import { BoardView } from "./board.js";
import { ExplainView } from "./explain.js";
import { STALE } from "./worker_connection.js";
import { MovesView } from "./moves.js";
import { PlayView } from "./play.js";
import { address, adopt, connection } from "./position.js";
import { sheet } from "./sheet.js";
import { StartView } from "./start.js";
import { WorksheetView } from "./worksheet.js";

/** @typedef {new (query: URLSearchParams) => {element: HTMLElement}} View */

/** @type {[name: string, view: View][]} */
const POSITION_VIEWS = [
  ["board", BoardView],
  ["moves", MovesView],
  ["explain", ExplainView],
  ["play", PlayView],
];
const VIEWS = new Map([...POSITION_VIEWS, ["worksheet", WorksheetView]]);
const THEME = "dayzero theme 1";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-view]"))];

function route() {
  const [, name = "", fields = ""] = /^#\/(\w*)\??(.*)/.exec(location.hash) ?? [];
  const query = new URLSearchParams(fields);
  const wasTyping = document.activeElement?.id === "position";
  connection.stop(STALE);
  adopt(query);
  // An address that names no position would not reproduce the one that is shown.
  if (POSITION_VIEWS.some(([view]) => view === name) && !query.has("g")) history.replaceState(null, "", address(name));
  document.querySelector("dialog")?.close();
  main.replaceChildren(new (VIEWS.get(name) ?? StartView)(query).element);
  const link = links.find(({ dataset }) => dataset.view === name);
  links.forEach((other) => (other.ariaCurrent = other === link ? "page" : null));
  document.title = name && link ? `${link.textContent} · dayzero` : "dayzero";
  scrollTo(0, 0);
  /** @type {HTMLElement} */ (main.querySelector(wasTyping ? "#position" : "[data-focus]") ?? main).focus({
    preventScroll: name !== "worksheet",
  });
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (dataset.theme = system.matches ? "dark" : "light");
  system.addEventListener("change", follow);
  follow();
  document.getElementById("theme")?.addEventListener("click", () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    sessionStorage.setItem(THEME, dataset.theme);
  });
  dataset.theme = sessionStorage.getItem(THEME) ?? dataset.theme;
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || document.querySelector("dialog")) return;
  (main.querySelector(".worksheet") ? sheet.connection : connection).stop();
});
route();
setUpTheme();
