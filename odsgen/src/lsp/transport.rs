//! Reads messages from standard input.
//!
//! `lsp_server`'s own reader gives up at the first bad message, and allocates whatever length a header claims.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

const LENGTH_HEADER: &str = "content-length:";
/// The most bytes of one message. A header that claims more is taken for noise.
const MESSAGE_BYTES: u64 = 64 << 20;

/// The messages as they come. One that is malformed is logged and skipped.
pub fn listen() -> Receiver<Message> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = next_body(&mut input) {
            match serde_json::from_str(&String::from_utf8_lossy(&body)) {
                Ok(message) => _ = sender.send(message),
                Err(error) => eprintln!("odsgen lsp: skipping a malformed message: {error}"),
            }
        }
    });
    receiver
}

fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut bytes) = (None, Vec::new());
    loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        // The header may follow the remains of a message that gave a wrong length.
        if let Some((_, number)) = line.rsplit_once(LENGTH_HEADER) {
            length = number.trim().parse().ok().filter(|&length| length <= MESSAGE_BYTES);
        } else if let (Some(length), "") = (length, line.trim()) {
            bytes.clear();
            return input.take(length).read_to_end(&mut bytes).ok().map(|_| bytes);
        }
    }
}
