//! Generates the dialect. Cargo runs this again when a file that it read changes.

fn main() -> Result<(), odsgen::Error> {
    odsgen::Build::new("ImageOps.td").file("Filters.tc").dialect("image").generate("image.rs")?;
    Ok(())
}
