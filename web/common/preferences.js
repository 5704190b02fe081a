// What this browser remembers. The games themselves are with the host.

/** @type {Map<string, string>} For a browser that refuses to store. */
const unsaved = new Map();

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export function recall(key, defaults) {
  try {
    const text = unsaved.get(key) ?? localStorage.getItem(`largesse.1.${key}`);
    return { ...defaults, ...JSON.parse(text ?? "{}") };
  } catch {
    return { ...defaults };
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`largesse.1.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

export const preferences = recall("preferences", {
  language: "auto",
  theme: "auto",
  sounds: true,
  premoves: true,
  forcedMoves: false,
  humanPace: true,
});

/** @returns {"en" | "no" | "it"} */
export function language() {
  for (const tag of [preferences.language, ...navigator.languages]) {
    const code = tag.toLowerCase().split("-")[0];
    if (code === "en" || code === "it") return code;
    if (["no", "nb", "nn"].includes(code)) return "no";
  }
  return "en";
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function applyPreferences() {
  const system = darkSystem.matches ? "dark" : "light";
  document.documentElement.dataset.theme =
    preferences.theme === "auto" ? system : preferences.theme;
  document.documentElement.lang = language() === "no" ? "nb" : language();
}

darkSystem.addEventListener("change", applyPreferences);

/** @param {Partial<typeof preferences>} changes */
export function setPreferences(changes) {
  remember("preferences", Object.assign(preferences, changes));
  applyPreferences();
}
