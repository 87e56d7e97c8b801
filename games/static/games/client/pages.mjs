// @ts-check

/**
 * A list that is read a page at a time: by `more`, for a screen, or to its end by `for await`.
 * @template Row
 */
export class Pages {
  /** All that `more` has read. @type {Row[]} */
  rows = [];
  /** @type {string | null | undefined} */
  #cursor;
  /** @type {Promise<this> | undefined} */
  #reading;
  #read;

  /** @param {(cursor?: string) => Promise<{results: Row[], next_cursor: string | null}>} read */
  constructor(read) {
    this.#read = read;
  }

  get hasMore() {
    return this.#cursor !== null;
  }

  /** Adds the next page to `rows`. Calls that overlap, as a scroll makes them, add it once. */
  more() {
    this.#reading ??= this.#readNext().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #readNext() {
    if (this.#cursor === null) return this;
    const page = await this.#read(this.#cursor);
    this.rows = [...this.rows, ...page.results];
    this.#cursor = page.next_cursor;
    return this;
  }

  async *[Symbol.asyncIterator]() {
    /** @type {string | undefined} */
    let cursor;
    do {
      const page = await this.#read(cursor);
      yield* page.results;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }
}
