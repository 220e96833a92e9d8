// Polls the room. The server answers 204 until something has changed, then with the whole page.
const POLL_MILLISECONDS = 700;

// Behind a proxy, only the browser knows the whole URL.
function spellOutInvitation() {
  const link = document.getElementById("invitation");
  if (link) link.textContent = link.href;
}

async function poll() {
  const table = document.getElementById("table");
  const response = await fetch(table.dataset.poll);
  if (response.status === 404) return location.assign(table.dataset.url);
  if (response.status !== 200) return;

  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("table");
  // The form for joining stands outside the table, and comes and goes with the wait.
  if ((fresh.dataset.phase === "waiting") !== (table.dataset.phase === "waiting")) {
    return location.assign(table.dataset.url);
  }
  table.replaceWith(fresh);
  spellOutInvitation();
  // The status keeps its element, so that screen readers announce the change.
  document.getElementById("status").replaceChildren(...page.getElementById("status").childNodes);
  document.title = page.title;
}

async function keepPolling() {
  try {
    await poll();
  } catch {
    // The server may be restarting; the room will still be there.
  }
  setTimeout(keepPolling, POLL_MILLISECONDS);
}

spellOutInvitation();
setTimeout(keepPolling, POLL_MILLISECONDS);
