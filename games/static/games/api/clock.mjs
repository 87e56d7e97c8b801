// The server's clock, read from the Date of its answers. A phone's own may be hours out.

let offset = null;

export function setClock(dateHeader) {
  const seen = Date.parse(dateHeader) - Date.now();
  if (Number.isNaN(seen)) return;
  // The header is rounded down and takes time to arrive, so the highest reading is the truest.
  // One far below it means that a clock was reset.
  if (offset === null || seen > offset || seen < offset - 3000) offset = seen;
}

export const secondsUntil = (time) => (Date.parse(time) - Date.now() - offset) / 1000;
