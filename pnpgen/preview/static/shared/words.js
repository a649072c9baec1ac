// Looking up the page's own words. They come from pnpgen/core/catalogue/page/, as data inside the page.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const PLACEHOLDER = /\{(\w+)(:,)?\}/g;

export const paperName = (name) => name[0].toUpperCase() + name.slice(1);

const isChinese = (code) => code.toLowerCase().startsWith("zh");
const preferred = navigator.languages.find((code) => isChinese(code) || code.startsWith("en")) ?? "en";

export const pageLanguage = isChinese(preferred) ? "zh" : "en";

export function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code;
  }
}

/** Returns the text for `key`, with `values` in its placeholders. The value `n` chooses the plural. */
export function word(key, values = {}) {
  const entry = WORDS[key][pageLanguage];
  const text = typeof entry === "string" ? entry : entry[values.n === 1 ? "one" : "other"];
  return text.replace(PLACEHOLDER, (_, name, grouped) => {
    if (values[name] === undefined) throw new Error(`the word "${key}" needs a value for {${name}}`);
    return grouped ? values[name].toLocaleString() : values[name];
  });
}
