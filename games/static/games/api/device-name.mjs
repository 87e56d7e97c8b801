// @ts-check
// A name by which a person knows this browser among their devices.

// The first that matches counts, since each browser also names those that it imitates.
const BROWSERS = Object.entries({
  Edge: /Edg(A|iOS)?\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /AppleWebKit/,
});
const SYSTEMS = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
});

/** Such as "Chrome on Android". */
export function deviceName() {
  const among = (/** @type {[string, RegExp][]} */ names) =>
    names.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0];
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const browser = isInstalled ? "The app" : (among(BROWSERS) ?? "A browser");
  // An iPad calls itself a Mac.
  const isIpad = among(SYSTEMS) === "Mac" && navigator.maxTouchPoints > 1;
  const system = isIpad ? "iPad" : among(SYSTEMS);
  return system ? `${browser} on ${system}` : browser;
}
