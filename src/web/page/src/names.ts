// Names of programs and files. As on Windows and macOS, capitals make no other name, and nor do
// accents that are stored apart from their letters.

export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** The one of `names` that `wanted` means. */
export function among(names: Iterable<string>, wanted: string): string | undefined {
  const alike = [...names].filter((name) => folded(name) === folded(wanted));
  return alike.includes(wanted) ? wanted : alike[0];
}

/** `data.csv` with `_2` is `data_2.csv`. */
export function withSuffix(file: string, suffix: string): string {
  return file.replace(/(\.[^./]*)?$/, (ending) => suffix + ending);
}

/** The name itself, or else the first numbered form of it that is not taken. */
export function freeName(file: string, isTaken: (file: string) => boolean): string {
  let name = file;
  for (let count = 2; isTaken(name); count++) name = withSuffix(file, `_${count}`);
  return name;
}

export function isScript(file: string): boolean {
  return /\.zel$/i.test(file);
}

/** From a file's name, or from what was typed. It is empty if nothing usable is left. */
export function programName(typed: string): string {
  return typed
    .normalize()
    .trim()
    .replace(/\.zel$/i, "")
    .replace(/[/\\]/g, "_");
}
