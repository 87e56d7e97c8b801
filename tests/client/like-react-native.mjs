// Loaded before an app, this takes away what React Native lacks, such as a `fetch` that streams.

const streaming = globalThis.fetch;

globalThis.fetch = async (url, init) => {
  const response = await streaming(url, init);
  const { ok, status, headers } = response;
  const blob = await response.blob();
  const json = async () => JSON.parse(await blob.text());
  return { ok, status, headers, json, blob: async () => blob };
};

// Node's own `fetch` has already taken what it needs of these.
await streaming("data:,");
for (const name of ["any", "timeout"]) delete AbortSignal[name];
for (const name of ["CustomEvent", "TextDecoderStream"]) delete globalThis[name];
