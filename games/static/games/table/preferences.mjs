import { recall, remember } from "../api/storage.mjs";

const DEFAULTS = { pace: "relaxed", callsUno: false, shortcuts: true };

export const preferences = () => ({ ...DEFAULTS, ...recall("preferences") });

export const prefer = (changes) => remember("preferences", { ...preferences(), ...changes });
