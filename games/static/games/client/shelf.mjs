// @ts-check

/**
 * Text that outlives the app, such as `localStorage` or React Native's `AsyncStorage`.
 * @typedef {object} Storage
 * @property {(key: string) => string | null | undefined | Promise<string | null | undefined>} getItem
 * @property {(key: string, text: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */

/**
 * A list in storage. It is read anew each time, since another tab may have changed it.
 * @template Item
 */
export class Shelf {
  #storage;
  #key;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {Storage} storage @param {string} key */
  constructor(storage, key) {
    this.#storage = storage;
    this.#key = key;
  }

  read() {
    return this.#inTurn(() => this.#load());
  }

  /** @param {(items: Item[]) => Item[]} change */
  change(change) {
    return this.#inTurn(async () => {
      const items = change(await this.#load());
      if (items.length) await this.#storage.setItem(this.#key, JSON.stringify(items));
      else await this.#storage.removeItem(this.#key);
      return items;
    });
  }

  /** @returns {Promise<Item[]>} */
  async #load() {
    const text = await this.#storage.getItem(this.#key);
    try {
      return JSON.parse(text ?? "[]") ?? [];
    } catch {
      // A write that was cut short must not keep the player from ever moving again.
      return [];
    }
  }

  /** @param {() => Promise<Item[]>} work */
  #inTurn(work) {
    const done = this.#latest.then(work, work);
    this.#latest = done;
    return done;
  }
}
