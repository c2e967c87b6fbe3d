// One pretend phone, and the tab that picks it when not all are in view.

import { Board } from "./board.js";
import { post } from "./server.js";

const FIRST_TEXTS = ["NEW Ann", "JOIN <code> Bob", "JOIN <code> Cy"];
const NOT_SENT = {
  unreachable: "Not sent: the demo did not answer.",
  refused: "The game did not take that. The demo's terminal says why.",
};

export const narrow = matchMedia("(max-width: 700px)"); // as in demo.css

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

export class Phone {
  element = fromTemplate("phone");
  tab = fromTemplate("tab");
  input = this.element.querySelector("input");
  #thread = this.element.querySelector(".thread");
  #trouble = this.element.querySelector(".trouble");
  #inHand = false;
  #unread = 0;
  #nameless;
  board;

  constructor(index) {
    const line = String(101 + index).padStart(4, "0");
    const label = `(202) 555-${line}`;
    this.number = `+1202555${line}`;
    this.#nameless = `Phone ${index + 1}`;
    this.board = new Board(this.element, `Board of ${label}`, (move) => this.#type(move));
    this.#showOwner(null);
    this.element.querySelector("h2 small").textContent = label;
    this.element.querySelector(".phone").ariaLabel = label;
    if (FIRST_TEXTS[index]) this.input.placeholder = `Try: ${FIRST_TEXTS[index]}`;
    this.element.querySelector("form").onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    // A phone that narrows, or comes into view, would otherwise lose its place.
    new ResizeObserver(() => this.#showLatest()).observe(this.#thread);
  }

  /** Whether this is the phone being used. Any other counts its new texts. */
  set inHand(inHand) {
    this.#inHand = inHand;
    this.element.classList.toggle("in-hand", inHand);
    this.tab.ariaCurrent = String(inHand);
    if (inHand) this.#showUnread(0);
  }

  show(state, { alreadyRead }) {
    const shown = this.#thread.querySelectorAll(".text").length;
    const fresh = (state.threads[this.number] ?? []).slice(shown);
    this.#showOwner(state.names[this.number]);
    const boardPath = state.boards[this.number] ?? null;
    this.board.path = boardPath;
    if (!fresh.length) return;
    const bubbles = fresh.map(bubble);
    if (boardPath) bubbles.forEach((element) => this.#linkToBoard(element, boardPath));
    this.#thread.append(...bubbles);
    this.#showLatest();
    this.input.placeholder = "Text message";
    const received = fresh.filter((text) => text.author !== "player");
    if (!this.#inHand && !alreadyRead) this.#showUnread(this.#unread + received.length);
  }

  #type(move) {
    this.input.value = move;
    this.input.focus();
  }

  /** The answer to BOARD ends in its link. */
  #linkToBoard(bubble, path) {
    const words = bubble.querySelector("p");
    const address = words.textContent.split(" ").at(-1);
    if (!bubble.matches(".game") || !address.endsWith(path)) return;
    const link = Object.assign(document.createElement("a"), { href: path, textContent: address });
    link.onclick = (event) => {
      event.preventDefault();
      this.board.open();
    };
    words.replaceChildren(words.textContent.slice(0, -address.length), link);
  }

  async #send() {
    if (narrow.matches) this.board.close(); // it covers the answer
    const body = this.input.value;
    this.input.value = "";
    const outcome = await post("text", { phone: this.number, body });
    this.#trouble.hidden = outcome === "done";
    if (outcome === "done") return;
    this.#trouble.textContent = NOT_SENT[outcome];
    this.input.value ||= body;
  }

  #showOwner(name) {
    this.element.querySelector(".owner").textContent = name ?? "";
    this.tab.querySelector(".owner").textContent = name || this.#nameless;
  }

  #showUnread(count) {
    this.#unread = count;
    for (const holder of [this.element, this.tab]) {
      const badge = holder.querySelector(".unread");
      badge.textContent = `${count} new`;
      badge.hidden = !count;
    }
  }

  #showLatest() {
    this.#thread.scrollTop = this.#thread.scrollHeight;
  }
}

function bubble(text) {
  const element = fromTemplate("text");
  const segments = `${text.segments} segment${text.segments === 1 ? "" : "s"}`;
  element.classList.add(text.author);
  element.querySelector("p").textContent = text.body;
  element.querySelector("small").textContent =
    `${text.time} · ${text.author === "carrier" ? "from Twilio" : segments}`;
  return element;
}
