//! Nothing that a definition says is dropped in silence.

use expect_test::expect;
use odsgen::Options;

const DEFINITIONS: &str = r#"
    include "mlir/IR/OpBase.td"
    include "mlir/IR/EnumAttr.td"
    def D : Dialect { let name = "d"; let discardableAttrs = (ins "::mlir::UnitAttr":$kernel); }
    def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0>]>;
    def Packed : IntProp<"int64_t"> { let convertToAttribute = "return pack($_ctxt, $_storage);"; }
    def Hex : IntProp<"int64_t"> { let printer = "printHex($_printer, $_storage)"; }
    def Unshown : IntProp<"int64_t"> { let printer = "printOctal($_printer, $_storage)"; }
    def Body : RegionConstraint<CPred<"!$_self.empty()">, "region with a block">;
    def Cell : TypeDef<D, "Cell", [MutableType, NativeTypeTrait<"Boxed">]> { let mnemonic = "cell"; }
    def AOp : Op<D, "a"> {
      let arguments = (ins Packed:$packed, OptionalProp<Hex>:$mask, Unshown:$mode, ArrayProp<UnitProp>:$flags,
                           ArrayProp<NamedEnumProp<Side, "side">>:$sides, OptionalProp<OptionalProp<I64Prop>>:$twice);
      let regions = (region Body:$body);
      let assemblyFormat = "$mask $flags $sides $twice prop-dict $body attr-dict-with-keyword";
      DerivedAttr width = DerivedAttr<"int", "return 1;">;
    }"#;

fn account(options: &Options) -> String {
    let model = crate::model(DEFINITIONS, options).unwrap_or_else(|errors| panic!("{errors}"));
    let slots = model.ops[0].attributes.iter().map(|slot| format!("{}: {:?}\n", slot.name.ods, slot.storage));
    let hooks = model.hooks.iter().map(|hook| format!("{} for {}\n", hook.interface, hook.target));
    slots.chain(hooks).chain(model.omitted.iter().map(|it| format!("left out: {}\n", it.what))).collect()
}

#[test]
fn cpp_becomes_a_hook_or_is_listed() {
    expect![[r#"
        packed: Any
        mask: Optional(Hooked(Int(64, CppSigned), Hook(HookId(1))))
        mode: Int(64, CppSigned)
        flags: Bracketed(Flag)
        sides: Bracketed(Tagged("side", Enum(EnumDef { cpp_name: "Side", width: 32, cases: [("Left", 0)], separator: "", prefers_groups: false }, Joined)))
        twice: Optional(Tagged("some", Optional(Int(64, CppSigned))))
        ParametricTrait for hooks::Boxed
        ParameterSyntax for hooks::Hex
        left out: the C++ helper of the discardable attribute `d.kernel`
        left out: whatever C++ the trait `IsMutable` adds to `CellType`
        left out: the C++ conversions of a property of type `int64_t`, which stays an attribute
        left out: the derived attribute `width` of `d.a`
    "#]]
    .assert_eq(&account(&Options::default()));
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlirs_base_classes_give_the_same_account() {
    let options = Options { includes: vec![odsgen_test_support::mlir::include()], ..Options::default() };
    assert_eq!(account(&options), account(&Options::default()));
}
