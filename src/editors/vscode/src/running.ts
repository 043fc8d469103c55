// Runs a script in a terminal, where it can ask and be stopped, and then shows what it drew.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import * as vscode from "vscode";

const PICTURES: Record<string, string> = { ".svg": "svg+xml", ".png": "png", ".gif": "gif" };

/** A run that a later one has ended shows nothing. */
let runs = 0;
let panel: vscode.WebviewPanel | undefined;

export async function run(zelva: string, unsaved: vscode.Uri): Promise<void> {
  // A new script gets its name here, and the files that it uses are saved too.
  const script = unsaved.scheme === "untitled" ? await vscode.workspace.save(unsaved) : unsaved;
  if (!script) return;
  const turn = ++runs;
  await vscode.workspace.saveAll();
  for (const earlier of vscode.tasks.taskExecutions) {
    if (earlier.task.definition.type !== "zelva") continue;
    earlier.terminate();
    await endOf(earlier);
  }
  const [cwd, name] = [dirname(script.fsPath), basename(script.fsPath)];
  const command = new vscode.ProcessExecution(zelva, ["run", `./${name}`], { cwd });
  const task = new vscode.Task(
    { type: "zelva" },
    vscode.TaskScope.Workspace,
    name,
    "Zelva",
    command,
  );
  task.presentationOptions = { focus: true, clear: true, echo: false, showReuseMessage: false };
  const before = new Map(picturesIn(cwd));
  await endOf(await vscode.tasks.executeTask(task));
  if (turn !== runs) return;
  await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  const saved = picturesIn(cwd).filter(([path, time]) => before.get(path) !== time);
  const [newest] = saved.sort((a, b) => b[1] - a[1]);
  if (newest) show(newest[0]);
  else panel?.dispose();
}

function endOf(execution: vscode.TaskExecution): Promise<void> {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask((ended) => {
      if (ended.execution !== execution) return;
      listener.dispose();
      resolve();
    });
  });
}

/** Each with the time at which it was written. */
function picturesIn(folder: string): [string, number][] {
  return readdirSync(folder)
    .filter((name) => extname(name).toLowerCase() in PICTURES)
    .map((name) => join(folder, name))
    .map((path) => [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0]);
}

function show(path: string): void {
  const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  if (!panel) {
    panel = vscode.window.createWebviewPanel("zelva.drawing", "", place);
    panel.onDidDispose(() => {
      panel = undefined;
    });
  }
  const type = PICTURES[extname(path).toLowerCase()];
  panel.title = basename(path);
  panel.webview.html = `<!DOCTYPE html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <img alt="The drawing" style="width: 100%; height: 98vh; object-fit: scale-down"
      src="data:image/${type};base64,${readFileSync(path, "base64")}">`;
  panel.reveal(panel.viewColumn, true);
}
