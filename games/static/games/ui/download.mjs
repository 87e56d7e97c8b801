// @ts-check

/** Has the browser save a file. @param {string} name @param {Blob} file */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {unknown} value */
export const downloadJson = (name, value) =>
  download(name, new Blob([JSON.stringify(value)], { type: "application/json" }));
