// What the user entered, kept for the life of the tab. Every view is drawn from this alone.

const VERSION = 1;

// It returns the state, and the one function that may change it.
export function kept(name, initial) {
  const key = `reprieve.${VERSION}.${name}`;
  const state = { ...initial, ...JSON.parse(stored(() => sessionStorage.getItem(key)) ?? "{}") };
  const set = (part) => {
    Object.assign(state, part);
    stored(() => (sessionStorage.removeItem(key), sessionStorage.setItem(key, JSON.stringify(state))));
  };
  return [state, set];
}

// Storage may be full or forbidden. The page then works on, from memory.
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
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
