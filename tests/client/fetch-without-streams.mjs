// Loaded before an app, this gives it a `fetch` like React Native's, which waits for a whole body.

const streaming = globalThis.fetch;

globalThis.fetch = async (url, init) => {
  const response = await streaming(url, init);
  const { ok, status, headers } = response;
  const blob = await response.blob();
  const json = async () => JSON.parse(await blob.text());
  return { ok, status, headers, json, blob: async () => blob };
};
