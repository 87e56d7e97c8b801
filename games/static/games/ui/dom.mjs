// Screens are described by `h` and drawn by `draw`, which changes only what differs, so focus,
// scrolling and typing survive a live update. A string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/**
 * `h("button.primary", {onclick}, "Play")`. Besides attributes and handlers, `props` takes `key`
 * (which of its siblings this is), `vars` (CSS variables) and `mounted` (called once it is drawn).
 */
export function h(selector, ...rest) {
  const hasProps = rest[0]?.constructor === Object;
  return new Described(selector, hasProps ? rest.shift() : {}, rest);
}

class Described {
  constructor(selector, props, children) {
    const [tag, ...classes] = selector.split(".");
    this.tag = tag;
    this.key = `${selector} ${props.key ?? ""}`;
    this.props = { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null };
    this.children = children;
  }
}

export function draw(parent, children) {
  const mounted = [];
  drawChildren(parent, children, mounted);
  for (const call of mounted) call();
}

function drawChildren(parent, children, mounted) {
  const copies = new Map();
  const wanted = new Map();
  for (const child of [children].flat(Infinity)) {
    if (!child && child !== 0) continue;
    const kind = child instanceof Described ? child.key : "text";
    copies.set(kind, (copies.get(kind) ?? 0) + 1);
    wanted.set(`${copies.get(kind)} ${kind}`, child);
  }

  // Removing first means that those which stay need not move, and so keep their focus.
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else remove(node);
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child, mounted);
    update(node, drawn.get(node)?.child, child, mounted);
    drawn.set(node, { key, child });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function remove(node) {
  // Closing gives the focus back to whatever opened it.
  if (node instanceof HTMLDialogElement) node.close();
  node.remove();
}

function create(parent, child, mounted) {
  if (!(child instanceof Described)) return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  const node = isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
  if (child.props.mounted) mounted.push(() => child.props.mounted(node));
  return node;
}

function update(node, before, child, mounted) {
  if (before === child) return;
  if (!(child instanceof Described)) {
    node.data = String(child);
    return;
  }
  // The children first, as a select's value needs its options.
  drawChildren(node, child.children, mounted);
  const old = before?.props ?? {};
  for (const name of Object.keys({ ...old, ...child.props })) {
    if (old[name] !== child.props[name] || name === "checked") set(node, name, child.props[name]);
  }
}

function set(node, name, value) {
  if (name === "key" || name === "mounted") return;
  if (name === "vars") {
    for (const [variable, it] of Object.entries(value ?? {})) {
      node.style.setProperty(`--${variable}`, it);
    }
  } else if (name.startsWith("on")) {
    // Wrapped, since a handler that returned false would cancel its event.
    node[name] = value ? (event) => void value(event) : null;
  } else if (name === "checked") node.checked = value;
  else if (name === "value") {
    if (node.value !== String(value ?? "") || node.localName === "option") node.value = value ?? "";
  } else if (value === null || value === undefined) node.removeAttribute(name);
  else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, value);
  else node.toggleAttribute(name, value);
}
