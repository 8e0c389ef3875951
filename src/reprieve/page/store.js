// What the user entered. Every view is drawn from this alone.
//
// A tab has its own copy, so that two tabs leave each other alone. A new tab starts from the copy
// that was changed last, which outlives the browser.

const VERSION = 1;
export const FOLDER = location.pathname.replace(/[^/]*$/, ""); // One host may have several sites.
const PREFIX = `reprieve.${VERSION}.${FOLDER}.`;
const PLACES = ["sessionStorage", "localStorage"];

// It returns the state, and the one function that may change it. What was never changed is not
// stored, and so follows the server's defaults.
export function kept(name, initial, places = PLACES) {
  const key = PREFIX + name;
  const own = places.map((place) => tried(() => JSON.parse(globalThis[place].getItem(key)))).find(Boolean) ?? {};
  const state = { ...initial, ...own };
  const set = (part) => {
    Object.assign(state, part);
    if (!Object.keys(Object.assign(own, part)).length) return;
    for (const place of places) tried(() => globalThis[place].setItem(key, JSON.stringify(own)));
  };
  return [state, set];
}

export const keptForThisTab = (name, initial) => kept(name, initial, PLACES.slice(0, 1));

// Storage may be full or forbidden. The page then works on, from memory.
function tried(use) {
  try {
    return use();
  } catch {
    sayNotKept();
  }
}

export const sayNotKept = () => void (document.getElementById("not-kept").hidden = false);

export const keptKeys = (prefix = PREFIX) => tried(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
export const keptNames = () => keptKeys().map((key) => key.slice(PREFIX.length));

export function forget(names, prefix = PREFIX) {
  for (const place of PLACES) for (const name of names) tried(() => globalThis[place].removeItem(prefix + name));
}

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const property = (field) => (field.type === "checkbox" ? "checked" : "value");

// Keeps a form's choices, and tells of each change by the field's name.
export function keptForm(form, initial, onChange = () => {}) {
  const [values, set] = kept(form.id, initial);
  const put = (part) => {
    set(part);
    for (const [name, value] of Object.entries(values)) {
      const field = form.elements[name];
      if (field && field[property(field)] !== value) field[property(field)] = value;
    }
  };
  form.addEventListener("input", ({ target }) => {
    if (!(target.name in initial)) return;
    set({ [target.name]: target[property(target)] });
    onChange(target.name);
  });
  put({});
  return [values, put];
}
