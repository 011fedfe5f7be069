//! The methods of the runtime's interfaces that a definition can answer with no Rust.

use crate::Part;

macro_rules! methods {
    ($($variant:ident $name:ident)*) => {
        plain! {
            /// A method of one of the runtime's interfaces that can have an [`Answer`].
            pub enum InterfaceMethod { $(#[doc = concat!("`", stringify!($name), "`")] $variant,)* }
        }

        impl InterfaceMethod {
            /// The one with this name in Rust.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

methods! {
    CallableRegion callable_region
    ArgumentTypes argument_types
    ReturnTypes return_types
    IsDeclaration is_declaration
    ForwardedOperands forwarded_operands
    LoopRegions loop_regions
    Inits inits
    RegionIterArgs region_iter_args
    YieldedValues yielded_values
    DpsInits dps_inits
    UpdatedDestinations updated_destinations
    ViewSource view_source
    ViewDest view_dest
    MemoryEffects memory_effects
    Speculatability speculatability
    OperandMaps operand_maps
    LoopKinds loop_kinds
}

plain! {
    /// What an [`InterfaceMethod`] gives.
    pub enum Answer {
        /// What the accessor of this part gives.
        Part(part: Part),
        /// The regions of this variadic group.
        Regions(index: usize),
        /// What it gives for most ops that have it, such as all the operands that a `ReturnLike` op passes on.
        Usual,
    }
}
