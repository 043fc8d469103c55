// Finds the program zelva, and starts its language server.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, type Uri, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { run } from "./running";

const SETTING = "zelva.path";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("zelva.run", async (file?: Uri) => {
      const zelva = await findZelva();
      const script = file ?? window.activeTextEditor?.document.uri;
      if (zelva && script) await run(zelva, script);
    }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && serve()),
  );
  await serve();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function serve(): Promise<void> {
  await deactivate();
  const command = await findZelva();
  if (!command) return;
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "zelva" }));
  client = new LanguageClient("zelva", "Zelva", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

async function findZelva(): Promise<string | undefined> {
  // Explorer's "Copy as path" adds quotes.
  const path = workspace.getConfiguration().get(SETTING, "").replaceAll('"', "").trim() || "zelva";
  const answer = await promisify(execFile)(path, ["--version"], { timeout: 20_000 }).catch(
    () => {},
  );
  if (answer?.stdout.startsWith("zelva")) return path;
  void offerToLook();
  return undefined;
}

async function offerToLook(): Promise<void> {
  const complaint = "The program zelva was not found. It is needed to check and run your scripts.";
  if (!(await window.showErrorMessage(complaint, "Show where it is"))) return;
  const [chosen] = (await window.showOpenDialog({ title: "Choose the program zelva" })) ?? [];
  if (chosen) await workspace.getConfiguration().update(SETTING, chosen.fsPath, true);
}
