// What the page says, as whole sentences or captions with named arguments.

type Arguments = Record<string, string | number>;

/** For each English text, its translation or its plural forms. */
export type Translations = Record<string, string[]>;

const PLURALS = ["zero", "one", "two", "few", "many", "other"] as const;
const WORDED_ATTRIBUTES = ["title", "aria-label", "placeholder", "data-placeholder", "content"];

let translations = new Map<string, string[]>();
let rules = new Intl.PluralRules("en");

export function useWords(code: string, words: Translations): void {
  translations = new Map(Object.entries(words));
  rules = new Intl.PluralRules(code);
}

function filled(text: string, values: Arguments): string {
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

export function say(text: string, values: Arguments = {}): string {
  return filled(translations.get(text)?.[0] ?? text, values);
}

/** For a sentence whose form depends on `count`. */
export function sayCounted(
  one: string,
  many: string,
  values: Arguments & { count: number },
): string {
  // Gettext has no form for a plural that only fractions take.
  const taken = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  const at = PLURALS.filter((it) => taken.has(it)).indexOf(rules.select(values.count));
  return filled(translations.get(one)?.at(at) ?? (values.count === 1 ? one : many), values);
}

/** Translates the words that stand in `index.html`. */
export function translateWithin(node: Node): void {
  const translate = (holder: Node | null) => {
    const english = holder?.nodeValue?.trim().replace(/\s+/g, " ") ?? "";
    const [words] = translations.get(english) ?? [];
    if (holder?.nodeValue && words) {
      holder.nodeValue = holder.nodeValue.replace(/\S(.*\S)?/s, () => words);
    }
  };
  if (node instanceof Text) translate(node);
  if (node instanceof Element) {
    for (const name of WORDED_ATTRIBUTES) translate(node.getAttributeNode(name));
  }
  node.childNodes.forEach(translateWithin);
}
