// Building the page from elements and text nodes. No string is ever read as markup.

type Child = Node | string | false | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(label: Child | Child[], onClick: () => void, className = "small") {
  const element = make("button", className, ...[label].flat());
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element as T;
}

/** A sentence in which backquotes mark code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? make("code", "", piece) : piece));
}

export function download(name: string, content: Blob | string): void {
  const link = make("a");
  // With this type the browser saves the file, and never opens it as a part of this site.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Puts a sentence above the editor until it is dismissed. With none, it takes it away. */
export function notify(words = ""): void {
  byId("notice-words").textContent = words;
  byId("notice").hidden = words === "";
}
