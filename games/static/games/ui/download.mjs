// @ts-check

/** Has the browser save a value as a JSON file. @param {string} name @param {unknown} value */
export function downloadJson(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
