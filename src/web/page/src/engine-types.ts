// Made from src/web/protocol.rs by `ZELVA_REWRITE=1 cargo test --lib protocol`.

/**
 * What a run shows besides plain text. In each, `text` is what the command line would print.
 */
export type Event = { "kind": "message" } & Message | { "kind": "table" } & Table | { "kind": "dice" } & Dice | { "kind": "picture" } & Picture | { "kind": "shown", text: string, } | { "kind": "savingDrawing" } | { "kind": "printedTable", csv: Csv | null, } | { "kind": "printedPicture" } | { "kind": "clear" };

/**
 * Why the engine has handed control back: the run has ended, or waits for something.
 */
export type Halt = { "kind": "end", ending: Ending, passed: number, failed: number, } | { "kind": "question", prompt: string, } | { "kind": "wait", seconds: number, } | { "kind": "key" } | { "kind": "click" } | { "kind": "step" } | { "kind": "turn" };

/**
 * One step of a run. Its numbers count from 1.
 */
export type Step = { number: number,
/**
 * The first step that is remembered, and the last that was made.
 */
earliest: number, count: number, hasEnded: boolean, kind: StepKind, line: number,
/**
 * Its code in the editor's program, or else the name of its file and its line there.
 */
range: Range | null, elsewhere: [string, string] | null, view: View, };

export type StepKind = "line" | "return" | "failure" | "end";

export type Ending = "finished" | "failed" | "stopped";

export type Message = { severity: Severity, message: string,
/**
 * The first is the place of the fault.
 */
labels: Array<Label>, hints: Array<string>,
/**
 * The changes to the editor's program that the hints propose.
 */
fixes: Array<Fix>, calls: Array<string>, text: string, };

export type Severity = "error" | "warning" | "note";

/**
 * A marked place, with an excerpt of its first line.
 */
export type Label = {
/**
 * The whole of it, if it is in the editor's program.
 */
range: Range | null, file: string, line: number,
/**
 * In characters, from 1.
 */
column: number, before: string, marked: string, after: string, text: string, };

/**
 * In UTF-16 units, as JavaScript counts.
 */
export type Range = { from: number, to: number, };

export type Fix = { range: Range, text: string, };

export type Table = { text: string, columns: Array<Column>, size: string, csv: Csv | null, };

/**
 * As `save` writes it, without and with `excel: true`.
 */
export type Csv = { plain: string, excel: string, };

export type Dice = { text: string, columns: Array<Column>, bars: Array<number>, remarks: Array<string>, };

export type Column = {
/**
 * The header comes first.
 */
cells: Array<string>, toTheRight: boolean, };

export type Picture = { text: string, width: number, caption: string | null, content: Content, };

export type Content = { "format": "png", base64: string, } | { "format": "svg", text: string, };

export type Completions = {
/**
 * In UTF-16 units.
 */
start: number, choices: Array<string>, };

export type Catalogue = { examples: Array<Example>, lessons: Array<Lesson>, topics: Array<Topic>, };

export type Example = { topic: string, name: string, summary: string, text: string, };

export type Lesson = { name: string, title: string,
/**
 * Wrapped paragraphs and indented samples, as in the comment at the top of `start`.
 */
explanation: string, start: string, hints: Array<string>, solution: string | null, };

export type Topic = { name: string, summary: string, parts: Array<Part>, entries: Array<Entry>, };

export type Entry = { name: string, aliases: Array<string>, usage: string, summary: string, parts: Array<Part>, };

export type Part = { "kind": "paragraph", text: string, } | { "kind": "parameter", name: string, text: string, } | { "kind": "code", text: string, runs: boolean, } | { "kind": "output", text: string, };

/**
 * A change to the drawing, in a record `[op, x, y, z, code]`.
 * Colours are 0xRRGGBBAA, and angles are degrees to the left.
 */
export enum Op { "Draw", "Line", "Walk", "Turn", "Jump", "Turtle", "Gone", "Pen", "Start", "Dot", "Text", "BeginFill", "Corner", "EndFill", "Wipe", "Paper" }

export type View = {
/**
 * The innermost first, and the top level last.
 */
calls: Array<ShownCall>,
/**
 * How many calls belong before the last one.
 */
callsLeftOut: number, returned: Shown | null, records: Array<ShownRecord>,
/**
 * As assignments.
 */
changes: Array<string>, };

export type ShownCall = { function: string | null, line: number | null, variables: Array<Shown>, };

export type ShownRecord = { number: number, fields: Shown, };

/**
 * A variable, or a part of a value.
 */
export type Shown = { label: string, text: string, isChanged: boolean,
/**
 * The number of the shared record that it is.
 */
arrow: number | null, isSequence: boolean, parts: Array<Shown>, partsLeftOut: number, };
