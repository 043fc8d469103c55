// What the page says, as whole sentences or captions with named arguments.

type Arguments = Record<string, string | number>;

export function say(text: string, values: Arguments = {}): string {
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** For a sentence whose form depends on `count`. */
export function sayCounted(
  one: string,
  many: string,
  values: Arguments & { count: number },
): string {
  return say(values.count === 1 ? one : many, values);
}
