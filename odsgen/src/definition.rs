//! What the records of ops, types and attributes have in common, for stages that work without a model.

use crate::tablegen::Record;

impl<'r> Record<'r> {
    /// The dialect of an op, a type or an attribute.
    pub(crate) fn dialect(self) -> Option<Record<'r>> {
        self.record("opDialect").or(self.record("dialect").filter(|_| self.is_a("AttrOrTypeDef")))
    }

    /// The name of an op, a type or an attribute as the IR has it.
    pub(crate) fn ir_name(self) -> String {
        let (sigil, mnemonic) = match () {
            () if self.is_a("Op") => ("", "opName"),
            () if self.is_a("AttrDef") => ("#", "mnemonic"),
            () => ("!", "mnemonic"),
        };
        format!("{sigil}{}.{}", self.dialect().map_or("", |it| it.str("name")), self.str(mnemonic))
    }
}
