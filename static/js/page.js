// What every page gains from scripts. All of it also works, more plainly, without them.

async function copy(text, control, done) {
  const label = (control.dataset.label ??= control.textContent);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard needs HTTPS or localhost.
    const holder = Object.assign(document.createElement("textarea"), { value: text, className: "offscreen" });
    control.after(holder);
    holder.select();
    if (!document.execCommand("copy")) done = "Could not copy";
    holder.remove();
    control.focus();
  }
  control.textContent = done;
  setTimeout(() => (control.textContent = label), 1500);
}

// A formula is there twice: as MathML, and as its text.
function textOf(source) {
  const clone = source.cloneNode(true);
  for (const formula of clone.querySelectorAll("math")) formula.remove();
  return clone.textContent;
}

// A browser takes each formula for a paragraph, so a triple click would select only one.
addEventListener("click", (event) => {
  const paragraph = event.detail === 3 && event.target.closest("p, li, dd, td, h2, h3, h4");
  if (paragraph && paragraph.querySelector("math")) getSelection().selectAllChildren(paragraph);
});

// Chromium would end a line after each formula.
addEventListener("copy", (event) => {
  const selection = getSelection();
  if (![...document.querySelectorAll("math")].some((each) => selection.containsNode(each, true))) return;
  document.body.classList.add("copying");
  event.clipboardData.setData("text/plain", selection.toString());
  document.body.classList.remove("copying");
  event.preventDefault();
});

for (const source of document.querySelectorAll("[data-copy]")) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.className = "button second small";
  button.setAttribute("aria-label", `Copy ${source.dataset.copy}`);
  button.addEventListener("click", () => copy(textOf(source), button, "Copied"));
  source.after(button);
}

for (const link of document.querySelectorAll("a.share")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    copy(link.href, link, "Link copied");
  });
}

// A permutation's field keeps pasted line ends, so it is a textarea. Enter still sends it; Shift+Enter starts a line.
const fields = [...document.querySelectorAll(".field textarea, .field input")];
for (const field of document.querySelectorAll("textarea[enterkeyhint]")) {
  field.addEventListener("keydown", (event) => {
    // With a continuation marked, Enter takes that.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || field.hasAttribute("aria-activedescendant")) return;
    event.preventDefault();
    field.form.requestSubmit([...field.form.elements].find((each) => each.type === "submit"));
  });
}

function followEdits() {
  for (const field of fields) {
    if (field.rows && !CSS.supports("field-sizing", "content")) {
      field.dataset.rows ??= field.rows;
      field.rows = Math.max(field.dataset.rows, Math.min(8, field.value.split("\n").length));
    }
  }
  // After an edit, or after Back has restored one, the results are those of the earlier text.
  const isEdited = fields.some((field) => field.value !== field.defaultValue.replace(/\r\n?/g, "\n"));
  document.body.classList.toggle("edited", isEdited && location.search.replace(/[?&](compose|dihedral)=\w+/g, "") !== "");
}
addEventListener("input", followEdits);
addEventListener("pageshow", () => setTimeout(followEdits));

// A page that Back takes from the browser's memory keeps its edits. Those that were sent belong to the next page.
for (const form of document.querySelectorAll("form[autocomplete=off]")) {
  form.addEventListener("submit", () => addEventListener("pageshow", () => form.reset(), { once: true }));
}

// Edits survive a visit to Help, whether one comes back by Back or by the navigation.
try {
  const draft = JSON.parse(sessionStorage.getItem("draft"));
  const here = location.pathname;
  if (draft?.path === here && (draft.query === location.search || fields.every((field) => !field.defaultValue))) {
    for (const field of fields) field.value = draft.values[field.id] ?? field.value;
  }
  if (!here.endsWith("/help")) sessionStorage.removeItem("draft");
  for (const link of document.querySelectorAll('a[href*="/help"]')) {
    link.addEventListener("click", () => {
      const values = Object.fromEntries(fields.map((field) => [field.id, field.value]));
      if (fields.length) sessionStorage.setItem("draft", JSON.stringify({ path: here, query: location.search, values }));
    });
  }
} catch {
  // Storage may be switched off.
}

// A choice that is ticked but not yet sent follows the navigation too, as does that of a page reached by Back.
function follow(choice, links) {
  for (const link of document.querySelectorAll(links)) {
    const url = new URL(link.href);
    url.searchParams.set(choice.name, choice.value);
    link.href = url;
  }
}
for (const choice of document.querySelectorAll(".switch input")) {
  choice.addEventListener("change", () => follow(choice, ".masthead a, a.chip, a.onward"));
  addEventListener("pageshow", (event) => event.persisted && choice.checked && follow(choice, ".masthead a, a.onward"));
}
