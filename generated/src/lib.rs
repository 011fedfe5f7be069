//! The dialects that odsgen ships.
