// The server holds every thread. This page polls for them, so a reload loses nothing.

const POLL_MS = 300;
const MOST_PHONES = 10;
const FIRST_TEXTS = ["NEW Ann", "JOIN <code> Bob", "JOIN <code> Cy"];

const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);
const phones = [];

function addPhone() {
  const index = phones.length;
  const line = String(101 + index).padStart(4, "0");
  const element = fromTemplate("phone");
  const input = element.querySelector("input");
  const [owner, label] = element.querySelector("h2").children;
  const thread = element.querySelector(".thread");
  const phone = { number: `+1202555${line}`, input, owner, thread };
  label.textContent = element.ariaLabel = `(202) 555-${line}`;
  if (FIRST_TEXTS[index]) input.placeholder = `Try: ${FIRST_TEXTS[index]}`;
  element.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    post("text", { phone: phone.number, body: input.value });
    input.value = "";
  };
  phones.push(phone);
  byId("phones").append(element);
  phones.forEach(showLatest); // the others have just narrowed, and their texts grown taller
  byId("add").disabled = phones.length === MOST_PHONES;
  return phone;
}

function showLatest(phone) {
  phone.thread.scrollTop = phone.thread.scrollHeight;
}

function showTexts(phone, texts) {
  for (const text of texts.slice(phone.thread.querySelectorAll(".text").length)) {
    const element = fromTemplate("text");
    const segments = `${text.segments} segment${text.segments === 1 ? "" : "s"}`;
    element.classList.add(text.author);
    element.querySelector("p").textContent = text.body;
    element.querySelector("small").textContent =
      `${text.time} · ${text.author === "carrier" ? "from Twilio" : segments}`;
    phone.thread.append(element);
    showLatest(phone);
    phone.input.placeholder = "Text message";
  }
}

function show(state) {
  const unseen = (number) => !phones.some((phone) => phone.number === number);
  while (phones.length < MOST_PHONES && Object.keys(state.threads).some(unseen)) addPhone();
  for (const phone of phones) {
    phone.owner.textContent = state.names[phone.number] ?? "";
    showTexts(phone, state.threads[phone.number] ?? []);
  }
  byId("clock").textContent = state.clock;
  byId("segments").textContent = state.segments;
  byId("cost").textContent = `$${state.cost.toFixed(2)}`;
  byId("skip").disabled = !state.deadline;
  byId("skip").textContent = state.deadline ? `Skip to ${state.deadline}` : "No deadline to skip to";
}

function complain(message) {
  byId("trouble").textContent = message;
  byId("trouble").hidden = !message;
}

async function post(action, body = {}) {
  const answer = await fetch(`/demo/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => null);
  if (answer) complain(answer.ok ? "" : "The server did not take that. Its terminal says why.");
}

let run; // changes when the demo is restarted, and its threads with it

async function poll() {
  try {
    const state = await (await fetch("/demo/state")).json();
    run ??= state.run;
    if (run === state.run) show(state);
    else location.reload();
  } catch {
    complain("The demo has stopped. Start it again with: smsgame demo");
  }
  setTimeout(poll, POLL_MS);
}

byId("add").onclick = () => addPhone().input.focus();
byId("skip").onclick = () => post("skip");
addPhone().input.focus({ preventScroll: true });
addPhone();
poll();
