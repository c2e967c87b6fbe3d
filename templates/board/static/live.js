// Keeps the board up to date while it is being looked at. Everything else works without a script.

const main = document.querySelector("main");
const offline = document.getElementById("offline");
const announcer = document.getElementById("announcer");
const QUIET_AFTER_SECONDS = 600; // with no change for this long, ask a sixth as often
const COUNTDOWN_SECONDS = 600;

const seconds = () => Date.now() / 1000;
const sources = (parent) => new Map([...parent.children].map((it) => [it.id, it.outerHTML]));

let { version, every } = main.dataset;
let shown = sources(main);
let clockOffset = main.dataset.now - seconds();
let changedAt = seconds();
let failures = 0;
let timer;

// Only what has changed is replaced, so a reader keeps their place.
function show(fresh) {
  const status = main.querySelector(".now").textContent;
  const sheet = [...main.querySelectorAll(".sheet")].find((it) => it.checkVisibility?.());
  const unfolded = sheet?.querySelector("details[open]")?.id;
  const focused = document.activeElement.id;
  const latest = sources(fresh);
  for (const section of [...main.children]) {
    if (latest.get(section.id) !== shown.get(section.id)) section.remove();
  }
  [...fresh.children].forEach((section, at) => {
    if (main.children[at]?.id !== section.id) main.insertBefore(section, main.children[at] ?? null);
  });
  if (sheet && !sheet.isConnected) {
    document.getElementById(sheet.id)?.showPopover?.();
    document.getElementById(unfolded)?.setAttribute("open", "");
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  const now = main.querySelector(".now").textContent;
  if (now !== status) announcer.textContent = now;
  ({ version, every } = fresh.dataset);
  shown = latest;
  changedAt = seconds();
}

async function refresh() {
  const response = await fetch(location.pathname, {
    headers: { "If-None-Match": `"${version}"` },
    signal: AbortSignal.timeout?.(10000),
  });
  if (response.status === 404) return location.reload();
  if (response.status !== 304) {
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("main[data-version]");
    if (!fresh) return location.reload(); // the game is over, and this is now its case file
    show(fresh);
  }
  clockOffset = response.headers.get("Game-Time") - seconds();
  countDown();
}

async function poll() {
  if (document.hidden) return;
  failures = await refresh().then(() => 0, () => failures + 1);
  offline.hidden = failures < 2;
  schedule();
}

function schedule() {
  const slowness = seconds() - changedAt > QUIET_AFTER_SECONDS ? 6 : Math.min(1 + failures, 6);
  clearTimeout(timer);
  timer = setTimeout(poll, every * slowness * 1000);
}

function countDown() {
  const clock = main.querySelector(".timer");
  if (!clock) return;
  const left = Math.max(0, Math.round(clock.dataset.deadline - seconds() - clockOffset));
  const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.textContent = left < COUNTDOWN_SECONDS ? digits : "";
}

main.addEventListener("click", ({ target }) => target.closest("a")?.closest(".sheet")?.hidePopover?.());
document.addEventListener("visibilitychange", poll);
setInterval(countDown, 1000);
countDown();
schedule();
