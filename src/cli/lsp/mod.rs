//! `zelva lsp`: a language server. It reads programs as `lint` does, and never runs one.

mod documents;
mod features;
mod renaming;

use std::collections::BTreeSet;

use lsp_server::{Connection, ErrorCode, Notification, Request, Response};
use serde_json::{Value as Json, json};

use super::Status;
use super::host::{panics, system_failure};
use crate::common::Result;
use documents::{Document, Documents};

pub fn serve() -> Result<Status> {
    let (connection, threads) = Connection::stdio();
    let talked = converse(connection).and_then(|()| Ok(threads.join()?));
    talked.map_err(|error| system_failure(msg!("The editor cannot be talked to."), &error))?;
    Ok(Status::Fine)
}

fn converse(connection: Connection) -> std::result::Result<(), Box<dyn std::error::Error>> {
    connection.initialize(json!({
        "textDocumentSync": 1,
        "completionProvider": { "triggerCharacters": [".", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ",", " "] },
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
    }))?;
    let (mut documents, mut unchecked) = (Documents::default(), BTreeSet::new());
    for message in &connection.receiver {
        match message {
            lsp_server::Message::Request(request) if connection.handle_shutdown(&request)? => break,
            lsp_server::Message::Request(request) => {
                connection.sender.send(respond(&documents, request).into())?;
            }
            lsp_server::Message::Notification(news) => {
                // Any open script may use the one that has changed, but that one comes first.
                if let Some(changed) = documents.follow(&news.method, &news.params) {
                    unchecked.extend(documents.addresses().map(|it| (*it != changed, it.clone())));
                    unchecked.insert((false, changed));
                }
            }
            lsp_server::Message::Response(_) => {}
        }
        // While keys still come, their marks would be out of date at once.
        while connection.receiver.is_empty()
            && let Some((_, address)) = unchecked.pop_first()
        {
            let found = documents.open(&address).map(|it| panics::caught(|| it.diagnostics()));
            let found = found.and_then(Result::ok).unwrap_or_default();
            let news = json!({ "uri": address, "diagnostics": found });
            let news = Notification::new("textDocument/publishDiagnostics".into(), news);
            connection.sender.send(news.into())?;
        }
    }
    Ok(())
}

fn respond(documents: &Documents, Request { id, method, params }: Request) -> Response {
    let feature: fn(Document, &Json) -> Result<Json> = match &*method {
        "textDocument/codeAction" => Document::quick_fixes,
        "textDocument/completion" => Document::completions,
        "textDocument/definition" => Document::definition,
        "textDocument/documentSymbol" => Document::outline,
        "textDocument/formatting" => Document::formatted,
        "textDocument/hover" => Document::help,
        "textDocument/prepareRename" => Document::renamable,
        "textDocument/rename" => Document::renamed,
        "textDocument/signatureHelp" => Document::signature,
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, method),
    };
    let document = params["textDocument"]["uri"].as_str().and_then(|it| documents.open(it));
    match document.map_or(Ok(Json::Null), |it| panics::caught(|| feature(it, &params)).flatten()) {
        Ok(answer) => Response::new_ok(id, answer),
        Err(problem) => Response::new_err(id, ErrorCode::RequestFailed as i32, problem.to_string()),
    }
}
