// Change only what differs, so that typing, open sections and the video survive each redraw. The keyboard keeps its
// place: in the dialog while that is open, and back where it was afterwards.

function patchKeepingFocus(root, fresh) {
  const shown = screenOf(root);
  const hadFocus = root.contains(document.activeElement);
  // Closing it, rather than only removing it, makes the browser return the focus.
  if (!fresh.querySelector("dialog")) root.querySelector("dialog")?.close();
  patchChildren(root, fresh);
  const [main, dialog] = [root.querySelector("main"), root.querySelector("dialog")];
  if (screenOf(root) !== shown) root.scrollTo(0, 0);
  if (dialog) dialog.ariaLabel = dialog.querySelector("h2")?.textContent;
  if (dialog && !dialog.open) {
    dialog.showModal();
    (dialog.querySelector("[autofocus]") ?? dialog).focus();
  } else if (hadFocus && !root.contains(document.activeElement)) (dialog ?? main)?.focus({ preventScroll: true });
}

// A page with several screens names the one on show, so that each starts at its top.
function screenOf(root) {
  return [root.querySelector("main")?.id, root.querySelector("[data-screen]")?.dataset.screen].join();
}

function patchChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id).filter(Boolean));
  for (const old of [...parent.children]) if (old.id && !ids.has(old.id)) old.remove();
  wanted.forEach((node, place) => {
    const rest = [...parent.childNodes].slice(place);
    const old = rest.find((other) => standsFor(other, node));
    if (!old) return parent.insertBefore(node, rest[0] ?? null);
    if (old !== rest[0]) parent.insertBefore(old, rest[0]);
    patchNode(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function standsFor(old, node) {
  if (old.nodeName !== node.nodeName || old.id !== node.id) return false;
  if (node.id || !node.classList) return true;
  return old.classList[0] === node.classList[0] && old.getAttribute("name") === node.getAttribute("name");
}

function patchNode(old, node) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  if (old.nodeName === "CANVAS") return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, node);
}

function listenToKeys(root) {
  // The server decides when a dialog closes.
  const close = () => root.querySelector("dialog .close").click();
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape" && root.querySelector("dialog")) close();
    else if ((key === "Enter" || key === " ") && target.matches("[data-tap]:not(button)")) sendTap(target.dataset.tap);
    else if (!movesInPicker(target, key)) return;
    event.preventDefault();
  });
  // A phone's Back gesture closes it without asking.
  root.addEventListener("cancel", (event) => event.target.matches("dialog") && close(), true);
  root.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = target.getBoundingClientRect();
    if (target.matches("dialog") && (x < box.left || x > box.right || y < box.top || y > box.bottom)) close();
  });
}

function movesInPicker(target, key) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 }[key];
  const cards = [...(target.closest(".picker")?.children ?? [])];
  if (step && cards.length) cards[Math.max(0, Math.min(cards.indexOf(target) + step, cards.length - 1))].focus();
  return step && cards.length;
}
