// The server holds every thread. This page polls for them, so a reload loses nothing.

import { narrow, Phone } from "./phone.js";
import { fetchState, post } from "./server.js";

const POLL_MS = 300;
const MOST_PHONES = 10;

const byId = (id) => document.getElementById(id);
const phones = [];
let run; // changes when the demo is restarted, and its threads with it
let progress; // changes when any board may have

function addPhone() {
  const phone = new Phone(phones.length);
  phone.tab.onclick = () => {
    pickUp(phone);
    phone.element.scrollIntoView({ block: "nearest" });
  };
  phone.element.onclick = () => pickUp(phone);
  phone.element.addEventListener("focusin", () => pickUp(phone));
  phones.push(phone);
  byId("tabs").append(phone.tab);
  byId("phones").append(phone.element);
  byId("add").disabled = phones.length === MOST_PHONES;
  return phone;
}

function pickUp(chosen) {
  for (const phone of phones) phone.inHand = phone === chosen;
}

function startTyping(phone) {
  pickUp(phone); // a narrow screen hides the others, and what is hidden cannot take the focus
  phone.input.focus();
}

function show(state) {
  const unseen = (number) => !phones.some((phone) => phone.number === number);
  while (phones.length < MOST_PHONES && Object.keys(state.threads).some(unseen)) addPhone();
  for (const phone of phones) phone.show(state, { alreadyRead: !run });
  run = state.run;
  const latest = `${state.segments} ${state.deadline}`;
  if (latest !== progress) phones.forEach((phone) => phone.board.refresh());
  progress = latest;
  byId("clock").textContent = state.clock;
  byId("segments").textContent = state.segments;
  byId("cost").textContent = `$${state.cost.toFixed(2)}`;
  byId("skip").disabled = !state.deadline;
  byId("skip").textContent = state.deadline ? `Skip to ${state.deadline}` : "No deadline to skip to";
}

async function poll() {
  const state = await fetchState();
  setTimeout(poll, POLL_MS);
  byId("stopped").hidden = Boolean(state);
  fitTabs();
  if (!state) return;
  if (run && run !== state.run) location.reload();
  else show(state);
}

function fitSteps() {
  byId("steps").open = !narrow.matches;
}

function fitTabs() {
  const oneRow = phones.at(-1).element.offsetTop === phones[0].element.offsetTop;
  byId("tabs").hidden = oneRow && !narrow.matches;
}

byId("add").onclick = () => startTyping(addPhone());
byId("skip").onclick = async () => {
  byId("not-skipped").hidden = (await post("skip")) === "done";
};
narrow.onchange = fitSteps;
fitSteps();
addPhone();
addPhone();
startTyping(phones[0]);
fitTabs();
poll();
