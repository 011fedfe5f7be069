//! From text to syntax trees: a lexer and a grammar in nom, with the preprocessor between them.

pub mod ast;
mod input;
pub mod lexer;
mod statement;
mod stream;
pub mod token;
mod value;

pub use input::Statements;
pub use stream::Stream;
