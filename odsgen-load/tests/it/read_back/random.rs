//! Random formats of ops, types and attributes, and random uses of them. `ODSGEN_FUZZ_SEED` makes it another run.

use std::fmt::Write;

use fastrand::Rng;
use odsgen_ir::{Context, PrintOptions};

use super::reprint;

const PRELUDE: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
let cppNamespace = "::d" in {
  def Hue : I32EnumAttr<"Hue", "", [I32EnumAttrCase<"a", 0>, I32EnumAttrCase<"red", 1>, I32EnumAttrCase<"loc", 2>]>;
  def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"b", 0>,
                                         I32BitEnumAttrCaseBit<"c", 1>]> { let separator = ", "; }
}
def EndOp : Op<D, "end"> { let assemblyFormat = "attr-dict"; }
"#;

const LITERALS: &[&str] = &[
    "`,`", "`,`", "`,`", "`:`", "`a`", "`b`", "`=`", "`->`", "`-`", "`(` `)`", "`[` `]`", "`<` `>`", "``",
    "`i8`",
];
const TYPES: &[&str] = &["i8", "none", "(i8) -> i8", "tensor<2xi8>"];
const ATTRS: &[&str] = &[
    "1",
    "-2 : i8",
    "unit",
    "true",
    "\"s\"",
    "\"s\" : i8",
    "[1]",
    "{}",
    "{k}",
    "@s",
    "i8",
    "() -> ()",
    "affine_map<() -> ()>",
    "dense<1> : tensor<2xi8>",
    "#u.v<1>",
    "loc(unknown)",
];

/// The values that a parameter or an attribute may have.
#[derive(Clone, Copy)]
enum Values {
    OneOf(&'static [&'static str]),
    AnyType,
    AnyAttr,
    /// Instances of the definition at this position.
    Of(usize),
}

use Values::*;

const INTS: Values = OneOf(&["0", "1", "-3"]);
const STRINGS: Values = OneOf(&["\"\"", "\"a\"", "\"two words\""]);
const LISTS: Values = OneOf(&["array<i64>", "array<i64: 1>", "array<i64: 1, -2>"]);
const CASES: Values = OneOf(&["0 : i32", "1 : i32", "2 : i32"]);
const FLAGS: Values = OneOf(&["0 : i32", "1 : i32", "3 : i32"]);
const BOOLS: Values = OneOf(&["true", "false"]);

/// Each kind with whether it may be left out.
const PARAMETERS: &[(&str, Values, bool)] = &[
    (r#""int64_t""#, INTS, false),
    (r#"DefaultValuedParameter<"int64_t", "1">"#, INTS, true),
    (r#"DefaultValuedParameter<"bool", "false">"#, BOOLS, true),
    (r#""::mlir::Type""#, AnyType, false),
    (r#"OptionalParameter<"::mlir::Type">"#, AnyType, true),
    (r#""::mlir::Attribute""#, AnyAttr, false),
    (r#"OptionalParameter<"::mlir::Attribute">"#, AnyAttr, true),
    (r#"OptionalParameter<"::mlir::StringAttr">"#, OneOf(&["\"a\"", "\"a\" : i8"]), true),
    (r#"StringRefParameter<>"#, STRINGS, false),
    (r#"ArrayRefParameter<"int64_t">"#, LISTS, false),
    (r#"OptionalArrayRefParameter<"int64_t">"#, LISTS, true),
    (r#"DefaultValuedParameter<"Hue", "Hue::a">"#, CASES, true),
    (r#"EnumParameter<Bits>"#, FLAGS, false),
];
const SLOTS: &[(&str, Values, bool)] = &[
    ("I64Attr", INTS, false),
    ("OptionalAttr<I64Attr>", INTS, true),
    (r#"DefaultValuedAttr<I64Attr, "1">"#, INTS, true),
    ("OptionalAttr<I1Attr>", BOOLS, true),
    ("OptionalAttr<F32Attr>", OneOf(&["1.5 : f32", "0x7FC00000 : f32"]), true),
    ("UnitAttr", OneOf(&["unit"]), true),
    ("AnyAttr", AnyAttr, false),
    ("OptionalAttr<AnyAttr>", AnyAttr, true),
    ("OptionalAttr<StrAttr>", OneOf(&["\"a\"", "\"a\" : i8"]), true),
    ("OptionalAttr<TypeAttr>", AnyType, true),
    ("OptionalAttr<SymbolRefAttr>", OneOf(&["@s", "@s::@t"]), true),
    ("OptionalAttr<ArrayAttr>", OneOf(&["[]", "[1, i8]"]), true),
    ("OptionalAttr<DenseI64ArrayAttr>", LISTS, true),
    ("OptionalAttr<Hue>", CASES, true),
    ("Bits", FLAGS, false),
    ("I64Prop", INTS, false),
    ("StringProp", STRINGS, false),
    ("UnitProp", OneOf(&["unit"]), true),
    ("OptionalProp<I64Prop>", OneOf(&["[]", "[2]"]), true),
];

/// A parameter, an attribute or a property.
struct Field {
    name: String,
    declaration: String,
    values: Values,
    is_optional: bool,
}

/// A type or an attribute.
struct Def {
    is_type: bool,
    has_own_type: bool,
    fields: Vec<Field>,
}

/// An op, with the wrapper of each group: none, `Optional` or `Variadic`.
struct OpShape {
    line: String,
    operands: Vec<&'static str>,
    results: Vec<&'static str>,
    fields: Vec<Field>,
    regions: usize,
    has_successors: bool,
}

struct Maker {
    rng: Rng,
    defs: Vec<Def>,
}

impl Maker {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self, usize) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|index| make(self, index)).collect()
    }

    /// A field of one of the kinds, or of an earlier definition.
    fn field(&mut self, index: usize, kinds: &[(&str, Values, bool)], is_parameter: bool) -> Field {
        let (name, def) = (format!("p{index}"), self.rng.usize(..4 * self.defs.len() + 1));
        let (kind, values, is_optional) = match (self.defs.get(def).map(|it| it.is_type), self.rng.bool()) {
            (Some(false), true) if is_parameter => {
                (format!("OptionalParameter<\"X{def}Attr\">"), Of(def), true)
            }
            (Some(false), true) => (format!("OptionalAttr<X{def}>"), Of(def), true),
            (Some(is_type), _) if is_parameter || !is_type => (format!("X{def}"), Of(def), false),
            _ => {
                let (kind, values, is_optional) = self.pick(kinds);
                (kind.to_owned(), values, is_optional)
            }
        };
        Field { declaration: format!("{kind}:${name}"), name, values, is_optional }
    }

    /// Puts the elements in any order, with literals between them, and some that may be absent in groups.
    fn format(&mut self, mut elements: Vec<(String, bool)>) -> String {
        self.rng.shuffle(&mut elements);
        let mut format = String::new();
        while let Some((element, is_optional)) = elements.pop() {
            let [before, inside, after] =
                [(); 3].map(|()| if self.rng.bool() { self.pick(LITERALS) } else { "" });
            if is_optional && self.rng.u8(..3) > 0 {
                let rider = elements.pop_if(|it| it.1 && self.rng.u8(..5) == 0).unwrap_or_default().0;
                let otherwise = if self.rng.u8(..6) == 0 { ":(`c`)" } else { "" };
                let after = if self.rng.bool() { after } else { "" };
                _ = write!(format, "({inside} {element}^ {rider} {after}){otherwise}? ");
            } else {
                _ = write!(format, "{before} {element} ");
            }
        }
        format
    }

    fn def(&mut self) -> String {
        let (index, is_type) = (self.defs.len(), self.rng.bool());
        let fields = self.several(3, |it, index| it.field(index, PARAMETERS, true));
        let has_own_type = !is_type && self.rng.u8(..4) == 0;
        let format = match self.rng.u8(..8) {
            _ if fields.is_empty() => "`c`".into(),
            0 => "params".into(),
            1 => "struct(params)".into(),
            _ => self.format(fields.iter().map(|it| (format!("${}", it.name), it.is_optional)).collect()),
        };
        let format = if self.rng.u8(..4) > 0 { format!("`<` {format} `>`") } else { format };
        let own = has_own_type.then_some("AttributeSelfTypeParameter<\"\">:$type");
        let parameters: Vec<_> = fields.iter().map(|it| &*it.declaration).chain(own).collect();
        let line = format!(
            "def X{index} : {}Def<D, \"X{index}\"> {{ let mnemonic = \"x{index}\"; let parameters = (ins {}); \
             let genMnemonicAlias = {}; let assemblyFormat = \"{format}\"; }}\n",
            if is_type { "Type" } else { "Attr" },
            parameters.join(", "),
            self.rng.u8(..6) == 0,
        );
        self.defs.push(Def { is_type, has_own_type, fields });
        line
    }

    fn op(&mut self, index: usize) -> OpShape {
        let wrapper = |it: &mut Self, _| it.pick(&["", "Optional", "Variadic"]);
        let (operands, results) = (self.several(3, wrapper), self.several(1, wrapper));
        let fields = self.several(3, |it, index| it.field(index, SLOTS, false));
        let (regions, has_successors) = (self.pick(&[0, 0, 0, 1, 2]), self.rng.u8(..8) == 0);
        let mut elements = vec![(self.pick(&["attr-dict", "attr-dict-with-keyword"]).to_owned(), false)];
        let mut declare = |prefix: &str, wrappers: &[&str]| {
            let group = |(index, wrapper): (usize, &&str)| {
                let is_optional = !wrapper.is_empty();
                elements.push((format!("type(${prefix}{index})"), is_optional));
                elements.extend((prefix == "x").then(|| (format!("$x{index}"), is_optional)));
                let constraint = if is_optional { format!("{wrapper}<AnyType>") } else { "AnyType".into() };
                format!("{constraint}:${prefix}{index}")
            };
            wrappers.iter().enumerate().map(group).collect::<Vec<_>>()
        };
        let (mut arguments, outs) = (declare("x", &operands), declare("r", &results));
        for field in &fields {
            arguments.push(field.declaration.clone());
            match self.rng.u8(..8) {
                0 => {}
                1 => elements.push((format!("qualified(${})", field.name), false)),
                2 if field.is_optional => elements.push((format!("oilist(`k{0}` ${0})", field.name), false)),
                _ => elements.push((format!("${}", field.name), field.is_optional)),
            }
        }
        elements.extend((0..regions).map(|index| (format!("$b{index}"), true)));
        elements.extend(has_successors.then(|| ("$next".into(), false)));
        elements.extend((self.rng.u8(..4) == 0).then(|| ("prop-dict".into(), false)));
        let mut traits = vec![self.pick(&["NoTerminator", "NoTerminator, SingleBlock"])];
        traits.extend(has_segments(&operands).then_some("AttrSizedOperandSegments"));
        traits.extend(has_successors.then_some("Terminator"));
        let line = format!(
            "def O{index}Op : Op<D, \"o{index}\", [{}]> {{ let arguments = (ins {}); let results = (outs {}); \
             let regions = (region {}); let successors = (successor {}); let assemblyFormat = \"{}\"; }}\n",
            traits.join(", "),
            arguments.join(", "),
            outs.join(", "),
            (0..regions).map(|index| format!("AnyRegion:$b{index}")).collect::<Vec<_>>().join(", "),
            if has_successors { "VariadicSuccessor<AnySuccessor>:$next" } else { "" },
            self.format(elements),
        );
        OpShape { line, operands, results, fields, regions, has_successors }
    }

    /// A value in the generic form, of no later definition than `below`.
    fn value(&mut self, values: Values, below: usize) -> String {
        let def = self.rng.usize(..3 * below + 1);
        let is_type = self.defs[..below].get(def).map(|it| it.is_type);
        match (values, is_type) {
            (OneOf(values), _) => self.pick(values).into(),
            (Of(def), _) => self.instance(def),
            (AnyType, Some(true)) | (AnyAttr, Some(_)) => self.instance(def),
            (AnyType, _) => self.pick(TYPES).into(),
            (AnyAttr, _) => self.pick(ATTRS).into(),
        }
    }

    fn entries(&mut self, fields: Vec<(String, Values, bool)>, below: usize) -> Vec<String> {
        let entry = |(name, values, is_optional): (String, Values, bool)| {
            (!is_optional || self.rng.bool()).then(|| format!("{name} = {}", self.value(values, below)))
        };
        fields.into_iter().filter_map(entry).collect()
    }

    fn instance(&mut self, index: usize) -> String {
        let Def { is_type, has_own_type, ref fields } = self.defs[index];
        let entries = self.entries(wanted(fields), index).join(", ");
        let suffix = if has_own_type && self.rng.bool() { " : i8" } else { "" };
        format!("{}d<\"x{index}\"{{{entries}}}>{suffix}", if is_type { "!" } else { "#" })
    }

    /// The size of each group, and the types of all.
    fn groups(&mut self, wrappers: &[&str]) -> (Vec<usize>, Vec<String>) {
        let size = |wrapper: &&str| match *wrapper {
            "" => 1,
            "Optional" => self.rng.usize(..2),
            _ => self.rng.usize(..3),
        };
        let sizes: Vec<_> = wrappers.iter().map(size).collect();
        let types = (0..sizes.iter().sum()).map(|_| self.value(AnyType, self.defs.len())).collect();
        (sizes, types)
    }

    /// A text with one op of this shape, before something else.
    fn usage(&mut self, index: usize, op: &OpShape) -> String {
        let ((sizes, inputs), (_, outputs)) = (self.groups(&op.operands), self.groups(&op.results));
        let mut entries = self.entries(wanted(&op.fields), self.defs.len());
        let sizes = format!("{sizes:?}").replace(['[', ']'], "");
        entries
            .extend(has_segments(&op.operands).then(|| format!("operandSegmentSizes = array<i32: {sizes}>")));
        let operands: Vec<_> = (0..inputs.len()).map(|index| format!("%v{index}")).collect();
        let arguments: Vec<_> =
            operands.iter().zip(&inputs).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let bodies = ["{}", "{}", "{^a:}", "{d.end}", "{^a(%a: i8): d.end}", "{\"u.in\"() : () -> ()}"];
        let regions: Vec<_> = (0..op.regions).map(|_| self.pick(&bodies)).collect();
        let followers =
            ["%n = \"u.next\"() : () -> i8", "\"u.next\"() : () -> ()", "d.end \"u.end\"() : () -> ()"];
        let (successors, next) = match op.has_successors {
            true => (self.pick(&["", "[^z]", "[^z, ^z]"]), ""),
            false => ("", self.pick(&followers)),
        };
        format!(
            "\"u.holder\"() ({{ ^entry({}):\n\"d.o{index}\"({}){successors} <{{{}}}> {} {} : ({}) -> ({})\n\
             {next} ^z: \"u.end\"() : () -> () }}) : () -> ()",
            arguments.join(", "),
            operands.join(", "),
            entries.join(", "),
            if regions.is_empty() { String::new() } else { format!("({})", regions.join(", ")) },
            self.pick(&["", "", "{u.k}", "{u.k = 1}", "{d.end}"]),
            inputs.join(", "),
            outputs.join(", "),
        )
    }
}

fn wanted(fields: &[Field]) -> Vec<(String, Values, bool)> {
    fields.iter().map(|it| (it.name.clone(), it.values, it.is_optional)).collect()
}

fn has_segments(wrappers: &[&str]) -> bool {
    wrappers.iter().filter(|it| !it.is_empty()).count() > 1
}

/// Loads the definitions, less the ops whose formats the compiler refuses.
fn load(defs: &str, ops: &[OpShape]) -> Context {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut lines) =
        (folder.path().join("Random.td"), ops.iter().map(|it| &*it.line).collect::<Vec<_>>());
    loop {
        std::fs::write(&path, [defs, &lines.concat()].concat()).unwrap();
        let mut ctx = Context::new();
        ctx.allow_unregistered(true);
        let Err(error) = odsgen_load::load(&mut ctx, &path) else { return ctx };
        let (error, before, mut number) = (error.to_string(), lines.len(), defs.lines().count());
        lines.retain(|_| {
            number += 1;
            !error.contains(&format!("Random.td:{number}:"))
        });
        assert!(lines.len() < before, "{error}");
    }
}

#[test]
fn random_formats_read_back() {
    let seed = std::env::var("ODSGEN_FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut maker = Maker { rng: Rng::with_seed(seed), defs: Vec::new() };
    let defs: String = [PRELUDE.to_owned()].into_iter().chain((0..100).map(|_| maker.def())).collect();
    let ops: Vec<_> = (0..300).map(|index| maker.op(index)).collect();
    let ctx = &mut load(&defs, &ops);
    let (mut faults, mut uses, mut generic) = (Vec::new(), 0, 0);
    let mut check = |ctx: &mut Context, text: String, line: &str, round: usize| {
        let options =
            PrintOptions { locations: round % 4 == 1, local_scope: round % 4 == 2, ..Default::default() };
        reprint(ctx, &text, options)
            .map_err(|fault| faults.push(format!("{line}\n{fault}")))
            .unwrap_or_default()
    };
    for (index, line) in defs[PRELUDE.len()..].lines().enumerate() {
        for round in 0..8 {
            check(ctx, format!("\"u.a\"() {{v = {}}} : () -> ()", maker.instance(index)), line, round);
        }
    }
    for (index, op) in ops.iter().enumerate() {
        for round in 0..if ctx.op_def(&format!("d.o{index}")).is_some() { 8 } else { 0 } {
            generic += usize::from(check(ctx, maker.usage(index, op), &op.line, round).contains("\"d.o"));
            uses += 1;
        }
    }
    let shortest = |faults: &mut Vec<String>| {
        faults.sort_by_key(String::len);
        faults.dedup_by_key(|fault| fault.lines().next().map(str::to_owned));
        faults[..faults.len().min(12)].join("\n\n")
    };
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), shortest(&mut faults));
    assert!(uses > 1000 && generic < uses / 5, "{generic} of {uses} ops are generic");
}
