// Steps through the turns without leaving the page, and copies the summary.

const slider = document.querySelector(".stepper input");
const step = document.getElementById("step");
const PAUSE_MS = 250; // between requests, so that a long drag stays within the link's ration

let shown = slider?.value;
let loading = false;

async function catchUp() {
  if (loading) return;
  loading = true;
  while (shown !== slider.value) {
    const turn = slider.value;
    const response = await fetch(`?turn=${turn}&alone`).catch(() => null);
    if (!response?.ok) return location.assign(`?turn=${turn}#turns`); // which says what is wrong
    step.innerHTML = await response.text();
    document.getElementById("announcer").textContent = step.querySelector(".told").textContent;
    shown = turn;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
  loading = false;
}

function go(event, turn) {
  event.preventDefault();
  slider.value = turn;
  catchUp();
}

slider?.addEventListener("input", catchUp);
for (const link of document.querySelectorAll(".stepper a")) {
  link.onclick = (event) => go(event, slider.valueAsNumber + (link.rel === "next" ? 1 : -1));
}
for (const link of document.querySelectorAll("[data-turn]")) {
  link.onclick = (event) => {
    go(event, link.dataset.turn);
    slider.focus({ preventScroll: true });
    document.getElementById("turns").scrollIntoView();
  };
}

const copy = document.getElementById("copy");
const summary = document.getElementById("summary");
copy.hidden = false;
copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(summary.textContent);
    copy.textContent = copy.dataset.done;
  } catch {
    getSelection().selectAllChildren(summary); // the browser refused, so leave it ready to copy
  }
};
