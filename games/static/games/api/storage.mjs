// What this browser remembers. Where storage is refused or full, it lasts until the page closes.

const unsaved = new Map();

export const storage = {
  getItem(key) {
    try {
      return unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
  },
  removeItem: (key) => storage.setItem(key, null),
};

export function recallAt(key) {
  try {
    return JSON.parse(storage.getItem(key));
  } catch {
    return null;
  }
}

export const recall = (name) => recallAt(`uno.${name}`);

/** Null forgets. */
export const remember = (name, value) =>
  storage.setItem(`uno.${name}`, value === null ? null : JSON.stringify(value));
