//! The build script of docs/reference/configuration.md.

fn main() -> Result<(), odsgen::Error> {
    odsgen::Build::new("ToyOps.td").file("ToyTypes.td").generate("toy.rs")?;
    Ok(())
}
