// Offers what may come next in Explain's box. Without scripts, a refusal lists the same words.

(() => {
  const source = document.currentScript.dataset.source;
  const box = document.getElementById("expr");
  const list = Object.assign(document.createElement("ul"), { id: "continuations", className: "continuations screen-only", hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "What may come next");
  const status = Object.assign(document.createElement("p"), { className: "offscreen" });
  status.setAttribute("role", "status");
  box.after(list, status);
  // A text area cannot be a combobox, but it may own a list in this way.
  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-controls", list.id);

  const SHOWN = 4;
  let kept = ""; // the text that a continuation follows
  let timer, request;

  function mark(option) {
    for (const each of list.children) each.setAttribute("aria-selected", each === option);
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
  }

  function close() {
    clearTimeout(timer);
    request?.abort();
    mark(null);
    list.hidden = true;
    status.textContent = "";
  }

  function take(option) {
    const gap = /[^\s(<[{|]$/.test(kept) ? " " : "";
    box.value = `${kept}${gap}${option.dataset.text} `;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function optionFor({ text, example }, at) {
    const option = Object.assign(document.createElement("li"), { id: `continuation-${at}` });
    option.setAttribute("role", "option");
    option.dataset.text = text;
    option.append(text, " ", Object.assign(document.createElement("span"), { className: "quiet", textContent: example }));
    // The box keeps the focus.
    option.addEventListener("mousedown", (event) => event.preventDefault());
    option.addEventListener("click", () => take(option));
    return option;
  }

  async function offer() {
    const question = box.value;
    request = new AbortController();
    try {
      const reply = await fetch(`${source}?${new URLSearchParams({ question })}`, { signal: request.signal });
      const { start, items = [] } = await reply.json();
      // The server counts characters, where a script counts their halves.
      kept = [...question].slice(0, start).join("");
      const fresh = items.filter((each) => kept + each.text !== question).slice(0, SHOWN);
      list.replaceChildren(...fresh.map(optionFor));
      list.hidden = !fresh.length;
      status.textContent = fresh.length ? `${fresh.length} to choose from, with the down arrow` : "";
    } catch {
      // A question can be typed without help.
    }
  }

  box.addEventListener("input", () => {
    close();
    // Whoever types cycles needs no words, and nor does a question that has ended.
    const isWorded = /(?:^|[\s;])[A-Za-z]{2}/.test(box.value) && /(?:[A-Za-z]|[^?] )$/.test(box.value);
    if (isWorded && box.selectionStart === box.value.length && box.value.length <= 2000) timer = setTimeout(offer, 150);
  });
  box.addEventListener("blur", close);
  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const marked = list.querySelector('[aria-selected="true"]');
    if (event.key === "ArrowDown") mark(marked ? marked.nextElementSibling : list.firstElementChild);
    else if (event.key === "ArrowUp") mark(marked ? marked.previousElementSibling : list.lastElementChild);
    else if (event.key === "Enter" && marked) take(marked);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
})();
