// Makes one tree like another while keeping its elements, so that tokens glide and the focus stays put.

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  /** @param {string} name */
  const ours = (name) => name === "aria-busy" || (name === "open" && old.matches("[data-stay], #panel *"));
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !ours(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !ours(name)) old.setAttribute(name, value);
  }
  // What was loaded into it stays until its successor arrives.
  if (!fresh.matches("[data-load], [data-kept]")) morphChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {ParentNode} fresh
 */
function morphChildren(old, fresh) {
  /** @param {Node} node */
  const idOf = (node) => (node instanceof Element && node.getAttribute("id")) || "";
  const wanted = new Set([...fresh.childNodes].map(idOf));
  const named = new Map([...old.children].map((child) => [idOf(child), child]));
  let next = old.firstChild;
  const discard = () => {
    const unwanted = next;
    next = unwanted?.nextSibling ?? null;
    unwanted?.remove();
  };
  for (const node of [...fresh.childNodes]) {
    const id = idOf(node);
    const twin = id ? named.get(id) : undefined;
    // Moving an element would lose its focus, so what stands before it goes instead.
    while (next && (twin ? next !== twin : idOf(next) && !wanted.has(idOf(next)))) {
      named.delete(idOf(next));
      discard();
    }
    if (next?.nodeName !== node.nodeName || idOf(next) !== id) {
      old.insertBefore(node, next);
      continue;
    }
    if (next instanceof Element && node instanceof Element) morph(next, node);
    else if (next.nodeValue !== node.nodeValue) next.nodeValue = node.nodeValue;
    next = next.nextSibling;
  }
  while (next) discard();
}
