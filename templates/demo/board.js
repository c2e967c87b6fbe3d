// A phone's board, in a frame beside it. A tap that would open a messages app comes here instead.

export class Board {
  #place;
  #button;
  #frame = document.createElement("iframe");
  #path = null;

  constructor(place, title, onMove) {
    this.#place = place;
    this.#button = place.querySelector(".show-board");
    this.#button.onclick = () => (this.#frame.isConnected ? this.close() : this.open());
    this.#frame.title = title;
    this.#frame.onload = () =>
      this.#frame.contentDocument?.addEventListener("click", (event) => follow(event, onMove));
  }

  /** Null while the phone has no board. It changes with each game. */
  set path(path) {
    if (path === this.#path) return;
    this.#path = path;
    this.#button.hidden = !path;
    if (path) this.#frame.src = path;
    else this.close();
  }

  open() {
    if (!this.#path || this.#frame.isConnected) return;
    this.#place.append(this.#frame);
    this.#button.ariaExpanded = "true";
    this.#place.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.#frame.remove();
    this.#button.ariaExpanded = "false";
  }

  /** A board looks for news whenever it comes back into view, and else at a real game's pace. */
  refresh() {
    this.#frame.contentDocument?.dispatchEvent(new Event("visibilitychange"));
  }
}

function follow(event, onMove) {
  const link = event.target.closest("a");
  if (link?.protocol === "sms:") {
    event.preventDefault();
    onMove(new URLSearchParams(link.search).get("body") ?? "");
  } else if (link?.target === "_top") {
    link.target = "_blank"; // or it would take the place of the phones
  }
}
