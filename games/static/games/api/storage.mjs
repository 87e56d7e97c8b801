// What this browser remembers. Where storage is refused or full, it lasts until the page closes.

const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`uno.${name}`));
  } catch {
    return null;
  }
}

/** Null forgets. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`uno.${name}`);
    else localStorage.setItem(`uno.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
