// Polls the room, and sends moves without a reload. The server answers a poll 204 until something has changed.
const POLL_MILLISECONDS = 700;
const MOVES = ".offered button, button[value=offer]";
let shownAt = Date.now();
let wantsFocus = true;
let isSending = false;

const table = () => document.getElementById("table");

function arrive() {
  shownAt = Date.now();
  // Behind a proxy, only the browser knows the whole URL.
  const link = document.getElementById("invitation");
  if (link) link.textContent = link.href;
  const move = table().querySelector(MOVES);
  if (move && wantsFocus) move.focus({ preventScroll: true });
}

async function show(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("table");
  // The form for joining stands outside the table, and comes and goes with the wait.
  if (!fresh || (fresh.dataset.phase === "waiting") !== (table().dataset.phase === "waiting")) {
    return location.assign(table().dataset.url);
  }
  if (Number(fresh.dataset.version) < Number(table().dataset.version)) return;
  wantsFocus = document.activeElement === document.body || table().contains(document.activeElement);
  table().replaceWith(fresh);
  for (const old of document.querySelectorAll("main > .refusal")) old.remove();
  // The status keeps its element, so that screen readers announce the change.
  const status = document.getElementById("status");
  status.before(...page.querySelectorAll("main > .refusal"));
  status.replaceChildren(...page.getElementById("status").childNodes);
  document.title = page.title;
  arrive();
}

async function ask(url, options) {
  let response;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(8000) });
  } catch {
    // The server may be restarting; the room will still be there.
  }
  const isDown = !response || response.status >= 500;
  document.getElementById("offline").hidden = !isDown;
  if (!isDown && response.status !== 204) await show(response);
}

document.addEventListener("submit", async (event) => {
  if (!table().contains(event.target)) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  await ask(event.target.getAttribute("action"), { method: "POST", body }).finally(() => (isSending = false));
});

async function keepPolling() {
  await ask(table().dataset.poll).catch(() => {});
  setTimeout(keepPolling, POLL_MILLISECONDS);
}

setInterval(() => {
  const clock = document.getElementById("countdown");
  if (clock) clock.textContent = Math.max(0, Math.round(clock.dataset.seconds - (Date.now() - shownAt) / 1000));
}, 250);

arrive();
setTimeout(keepPolling, POLL_MILLISECONDS);
