// Change only what differs, so that typing, open sections and the video survive each redraw.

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
