//! What a builder with a Rust body gives.

use super::Build;
use crate::{Builder, Result};

/// The making of a `T`, put off until [`Builder::create`]. `Named` has an `Option` for each parameter with a default.
#[must_use = "nothing is built until this is given to `Builder::create`"]
pub struct Recipe<'a, T, Named = ()> {
    #[doc(hidden)]
    pub named: Named,
    body: Body<'a, T, Named>,
}

type Body<'a, T, Named> = Box<dyn FnOnce(&mut Builder, Named) -> T + 'a>;

#[doc(hidden)]
impl<'a, T> Recipe<'a, T> {
    pub fn new(body: impl FnOnce(&mut Builder) -> T + 'a) -> Self {
        Self { named: (), body: Box::new(|builder, ()| body(builder)) }
    }
}

#[doc(hidden)]
impl<'a, T, Named> Recipe<'a, T, Named> {
    pub fn with(named: Named, body: impl FnOnce(&mut Builder, Named) -> T + 'a) -> Self {
        Self { named, body: Box::new(body) }
    }
}

impl<T, Named> Build for Recipe<'_, T, Named> {
    type Output = T;

    fn build(self, builder: &mut Builder) -> Result<T> {
        Ok((self.body)(builder, self.named))
    }
}
