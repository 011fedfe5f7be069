//! `odsgen lsp`: a language server for `.td` and `.tc` files.
//!
//! An edit runs the compiler's own front end over the unsaved text. Nothing carries over from the run before, so the
//! editor shows just what a build would say, and memory stays level.

mod analysis;
mod base_files;
mod completion;
mod cursor;
mod diagnostics;
mod documents;
mod hover;
mod navigation;
mod parts;
mod position;
mod rename;
mod server;
mod settings;
mod traits;
mod transport;
mod workspace;

use std::io;
use std::ops::ControlFlow;
use std::process::ExitCode;

use server::Server;

/// Serves the editor at the other end of standard input and output, until it says to exit or goes away.
pub(crate) fn serve() -> ExitCode {
    let (incoming, mut server) = (transport::listen(), Server::default());
    let mut out = io::stdout().lock();
    while let Ok(first) = incoming.recv() {
        // Edits that have queued up are checked once.
        let flow = [first].into_iter().chain(incoming.try_iter()).try_for_each(|it| server.take(it));
        if let ControlFlow::Break(status) = flow {
            _ = server.send_to(&mut out);
            return status;
        }
        server.check_edits();
        if server.send_to(&mut out).is_err() {
            break;
        }
    }
    ExitCode::FAILURE
}
