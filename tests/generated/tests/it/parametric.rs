//! Generated types, attributes, enums and properties at work.

use expect_test::{Expect, expect};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use self::p::*;

mod p {
    use odsgen_ir::prelude::*;

    odsgen_macros::include_ops!("parametric.td", hooks = "optional");

    impl VerifyParameters for PairType {
        fn verify(self, ctx: &Context) -> Result<()> {
            match self.first(ctx).bit_width(ctx) == self.second(ctx).bit_width(ctx) {
                true => Ok(()),
                false => Err(Diagnostic::new("the halves differ in width")),
            }
        }
    }

    impl Alias for PairType {
        fn alias(self, ctx: &Context) -> Option<std::borrow::Cow<'static, str>> {
            (self.first(ctx) == Type::F64).then_some("wide".into())
        }
    }

    impl CustomTypeSyntax for HandType {
        fn parse(p: &mut Parser) -> Result<Self> {
            let fingers = p.parse_angled(|p| Ok(p.parse_keyword()?.len() as u32))?;
            Self::get_checked(p.ctx, fingers)
        }

        fn print(self, p: &mut Printer) {
            write!(p, "<{}>", "i".repeat(self.fingers(p.ctx) as usize));
        }
    }

    /// The upper bound is written as its distance from the lower one.
    impl ParameterDirective for hooks::UpTo {
        fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
            p.expect("+")?;
            let high = p.parse_int::<i64>()? + parameters.get::<i64>(p.ctx, 0).unwrap();
            parameters.set(p.ctx, 1, high);
            Ok(())
        }

        fn print(p: &mut Printer, parameters: &Parameters) {
            let [low, high] = [0, 1].map(|at| parameters.get::<i64>(p.ctx, at).unwrap());
            write!(p, "+ {}", high - low);
        }
    }

    impl ParameterSyntax for hooks::Hexadecimal {
        fn parse(p: &mut Parser) -> Result<Literal> {
            p.parse_int::<i64>().map(Literal::from)
        }

        fn print(p: &mut Printer, value: Attr) {
            write!(p, "{:#x}", value.as_i64(p.ctx).unwrap());
        }
    }
}

/// A dialect that uses `p` without a path to it, so that it works with or without `p` registered.
mod q {
    odsgen_macros::include_ops!("parametric_user.td");
}

fn context() -> Context {
    let mut ctx = Context::new();
    p::register(&mut ctx);
    ctx
}

/// Reads each line as an attribute. What is printed must read back as the same.
fn attrs(lines: &str, expected: Expect) {
    let ctx = &mut context();
    let mut show = |line: &str| match Attr::parse(ctx, line.trim()) {
        Ok(attr) => {
            let text = attr.display(ctx).to_string();
            assert_eq!(Attr::parse(ctx, &text).unwrap(), attr, "{text}");
            text + "\n"
        }
        Err(error) => format!("error at {}: {}\n", error.position().unwrap().column, error.message()),
    };
    expected.assert_eq(&lines.lines().map(&mut show).collect::<String>());
}

/// Reads a module, and gives its custom and then its generic form, each of which must read back as the same.
fn forms(ctx: &mut Context, text: &str) -> Result<String> {
    let module = odsgen_ir::parse(ctx, text)?;
    let forms =
        [module.display(ctx).to_string(), module.display_with(ctx, PrintOptions::GENERIC).to_string()];
    for form in &forms {
        let again = odsgen_ir::parse(ctx, form)?;
        assert_eq!(again.display_with(ctx, PrintOptions::GENERIC).to_string(), forms[1]);
    }
    Ok(forms.map(|form| form + "\n").concat())
}

#[test]
fn handles_are_interned_and_typed() {
    let ctx = &context();
    let buffer = BufferType::get(ctx, &[2, 3], Type::F32, 16);
    assert_eq!(buffer, BufferType::get(ctx, &[2, 3], Type::F32, 16));
    assert_ne!(buffer, BufferType::get(ctx, &[2, 3], Type::F32, 8));
    assert_eq!((buffer.shape(ctx), buffer.element(ctx), buffer.align(ctx)), (&[2, 3][..], Type::F32, 16));
    assert_eq!(buffer.display(ctx).to_string(), "!p.buffer<[2, 3] of f32, align = 16>");
    assert_eq!(Type::from(buffer).cast(ctx), Some(buffer));
    assert!(!TokenType::get(ctx).is::<BufferType>(ctx));

    let nest = NestType::get(ctx, buffer, buffer, &[Type::I1, Type::INDEX]);
    assert_eq!((nest.bare(ctx), nest.rest(ctx).to_vec()), (buffer, vec![Type::I1, Type::INDEX]));
    let config = ConfigAttr::get(ctx, &[u32::MAX], Access::READ, "a", None, false, Some(0.5));
    assert_eq!(
        (config.sizes(ctx), config.access(ctx), config.name(ctx)),
        (&[u32::MAX][..], Access::READ, "a")
    );
    assert_eq!((config.limit(ctx), config.fast(ctx), config.scale(ctx)), (None, false, Some(0.5)));
}

#[test]
fn constructors_verify() {
    let ctx = &context();
    let errors = [
        PairType::get_checked(ctx, Type::I32, Type::I32).unwrap_err(),
        PairType::get_checked(ctx, Type::F32, Type::F32).unwrap_err(),
        PairType::get_checked(ctx, Type::F32, Type::I8).unwrap_err(),
        SameType::get_checked(ctx, Type::F32, Type::I8).unwrap_err(),
        KeptType::get_checked(ctx, 1).unwrap_err(),
    ];
    expect![[r#"
        the parameter `first` of `p.pair` must be float, not `i32`
        the parameter `second` of `p.pair` must be IntegerType, not `f32`
        the halves differ in width
        `p.same` requires that both are one type
        `p.kept` can only be parsed, since a hook of its syntax is missing
    "#]]
    .assert_eq(&errors.map(|error| format!("{}\n", error.message())).concat());
}

#[test]
#[should_panic = "the halves differ in width"]
fn get_panics_on_invalid_parameters() {
    PairType::get(&context(), Type::F32, Type::I8);
}

#[test]
fn formats_round_trip() {
    attrs(
        r#"!p.token
        !p.buffer<[] of !p.token, align = 8>
        !p.nest<!p.buffer<[1] of i1>, <[2] of i1>, i8, f32>
        #p.config<name = "y", sizes = 1, 2, access = read, run, scale = 1.5, limit = 4 : i8, fast = true>
        #p.config<access = write, read, sizes = , name = "x", fast = false>
        #p.gaps<1, i8>
        #p.gaps<-1, "b", i8>
        #p.commas<x, b 2>
        #p.commas<x, a 1, b 0>
        #p.typed<340282366920938463463374607431768211456> : i256
        #p.typed<1>
        #p<order "2-d">
        #p<order start>
        #p<orders[<none>, #p.access<run>]>
        #p<orders[]>"#,
        expect![[r#"
            !p.token
            !p.buffer<[] of !p.token>
            !p.nest<<[1] of i1>, !p.buffer<[2] of i1>, i8, f32>
            #p.config<sizes = 1, 2, access = read, run, name = "y", limit = 4 : i8, fast = true, scale = 1.500000e+00>
            #p.config<sizes = , access = both>
            #p.gaps<1, i8>
            #p.gaps<-1, "b", i8>
            #p.commas<x, b 2>
            #p.commas<x, a 1>
            #p.typed<340282366920938463463374607431768211456> : i256
            #p.typed<1>
            #p<order "2-d">
            #p<order first>
            #p<orders[<none>, <run>]>
            #p<orders[]>
        "#]],
    );
}

#[test]
fn hooks_read_and_print() {
    attrs(
        "!p.hand<abc>\n!p.range<4 + 3>\n#p.hex<255>\n!p.kept<any [text]>\n!p.only_in_cpp<1>",
        expect![[r#"
        !p.hand<iii>
        !p.range<4 + 3>
        #p.hex<0xff>
        !p.kept<any [text]>
        !p.only_in_cpp<1>
    "#]],
    );
    let ctx = &mut context();
    let range = Type::parse(ctx, "!p.range<4 + 3>").unwrap();
    assert_eq!(range.cast::<RangeType>(ctx).unwrap().high(ctx), 7);
    assert!(Type::parse(ctx, "!p.kept<1>").unwrap().is::<KeptType>(ctx));
}

#[test]
fn bad_text_is_located() {
    attrs(
        r#"!p.buffer<[1] of f32, align = -1>
        !p.buffer<[1] f32>
        !p.pair<f32, i8>
        !p.nest<i8, i8, i8>
        #p.config<sizes = 1>
        #p.config<sizes = 1, sizes = 2>
        #p.config<size = 1>
        #p.config<sizes = 1, access = fly>
        #p.config<sizes = 1, access = none, limit = "no">
        #p.gaps<1, "b">
        #p.missing"#,
        expect![[r#"
            error at 31: this integer is out of the range of `ui32`
            error at 15: expected `of`, found `f32`
            error at 8: the halves differ in width
            error at 8: the parameter `bare` of `p.nest` must be a `!p.buffer`, not `i8`
            error at 20: expected `access = ..`, which `p.config` needs, found `>`
            error at 22: `sizes` is given twice
            error at 11: `p.config` has no `size` here, only `sizes`, `access`, `name`, `limit`, `fast`, `scale`
            error at 31: `fly` is not a case of `Access`, which has `none`, `read`, `write`, `run`, `both`
            error at 10: the parameter `limit` of `p.config` must be IntegerAttr, not `"no"`
            error at 15: expected `,`, found `>`
            error at 1: the dialect `p` has no attribute `missing`
        "#]],
    );
}

#[test]
fn enums_convert() {
    assert_eq!(Order::VARIANTS, [Order::First, Order::TwoD, Order::Self_, Order::Top]);
    assert_eq!(
        (Order::Top.value(), Order::from_value(1 << 31), Order::from_value(1)),
        (1 << 31, Some(Order::Top), None)
    );
    assert_eq!(
        (Order::Start, "start".parse().unwrap(), Order::TwoD.as_str()),
        (Order::First, Order::First, "2-d")
    );
    expect!["`last` is not a case of `Order`, which has `first`, `2-d`, `self`, `top`, `start`"]
        .assert_eq(&"last".parse::<Order>().unwrap_err().to_string());

    assert_eq!(
        (Access::all().to_string(), Access::empty().to_string()),
        ("both, run".to_owned(), "none".to_owned())
    );
    assert_eq!("write,read".parse::<Access>().unwrap(), Access::BOTH);
    assert_eq!((!Access::BOTH, Access::from_bits(4)), (Access::RUN_NOW, None));
    assert!(Access::BOTH.contains(Access::READ) && !Access::WRITE.intersects(Access::READ));
    assert_eq!((Wide::LOW | Wide::HIGH).bits(), 1 << 63 | 1);
}

#[test]
fn ops_show_values_bare() {
    let text = r#"%0 = p.use "2-d" "read, run" <both> top [1, -2] ["a"] : <[1] of !p.pair<f64, i64>>
        %1 = p.use top read #p.access<none> #p<order self> array<i32> [] {m = #p.short<(d0) -> (d0)>} : !p.buffer<[] of i1>"#;
    expect![[r#"
        !wide = !p.pair<f64, i64>
        #short = #p.short<(d0) -> (d0)>
        module {
          %0 = p.use "2-d" "read, run" <both>  top [1, -2] ["a"] : <[1] of !wide>
          %1 = p.use top read <none>  self [] [] {m = #short} : <[] of i1>
        }
        !wide = !p.pair<f64, i64>
        #short = #p.short<(d0) -> (d0)>
        "builtin.module"() ({
          %0 = "p.use"() <{access = -2147483647 : i32, bare = #p.access<both>, dense = array<i32: 1, -2>, names = ["a"], order = 2 : i32, word = #p<order top>}> : () -> !p.buffer<[1] of !wide>
          %1 = "p.use"() <{access = 1 : i32, bare = #p.access<none>, dense = array<i32>, names = [], order = -2147483648 : i32, word = #p<order self>}> {m = #short} : () -> !p.buffer<[] of i1>
        }) : () -> ()
    "#]].assert_eq(&forms(&mut context(), text).unwrap());
}

#[test]
fn properties_convert_to_and_from_the_generic_form() {
    let text = r#"p.props 1 unit 2 some<3> ["a"] [4, 5] low|high rights<"read, run">
        "p.props"() : () -> ()
        "p.props"() <{count = 7, flag = true, bare = [1 : i8], rights = #p.access<both>}> : () -> ()"#;
    let ctx = &mut context();
    expect![[r#"
        module {
          p.props 1 unit 2 some<3> ["a"] [4, 5] low|high rights<"read, run">
          p.props 0 unit_absent none none [] [] "" rights<none>
          p.props 7 unit 1 none [] [] "" rights<both>
        }
        "builtin.module"() ({
          "p.props"() <{bare = [2], count = 1 : i32, dense = array<i32: 4, 5>, flag, names = ["a"], rights = -2147483647 : i32, wide = -9223372036854775807 : i64, wrapped = [3]}> : () -> ()
          "p.props"() <{bare = [], count = 0 : i32, dense = array<i32>, flag = false, names = [], rights = 0 : i32, wide = 0 : i64, wrapped = []}> : () -> ()
          "p.props"() <{bare = [1], count = 7 : i32, dense = array<i32>, flag, names = [], rights = 3 : i32, wide = 0 : i64, wrapped = []}> : () -> ()
        }) : () -> ()
    "#]].assert_eq(&forms(ctx, text).unwrap());
    for wrong in ["count = 4294967296", "bare = [1, 2]", "wide = 2", "dense = [1 : i32]", "names = [1]"] {
        let error = forms(ctx, &format!("\"p.props\"() <{{{wrong}}}> : () -> ()")).unwrap_err();
        assert!(error.message().contains(wrong.split(' ').next().unwrap()), "{}", error.message());
    }
}

#[test]
fn builders_and_accessors_take_rust_values() {
    let ctx = &mut context();
    let ty = BufferType::get(ctx, &[], Type::I1, 8);
    let op = Builder::new(ctx).create(UseOp::build(
        ty,
        Order::Top,
        Access::RUN_NOW,
        Access::BOTH,
        Order::TwoD,
        &[1],
        &["a", "b"],
    ));
    assert_eq!(
        (op.order(ctx), op.access(ctx), op.bare(ctx), op.word(ctx)),
        (Order::Top, Access::RUN_NOW, Access::BOTH, Order::TwoD)
    );
    assert_eq!((op.dense(ctx), op.names(ctx).get(1)), (&[1][..], Some("b")));

    let op = Builder::new(ctx).create(PropsOp::build(1, &["x"], &[], Wide::HIGH, Access::NONE).bare(Some(4)));
    assert_eq!(
        (op.flag(ctx), op.bare(ctx), op.wrapped(ctx), op.wide(ctx)),
        (false, Some(4), None, Wide::HIGH)
    );
    op.set_flag(ctx, true);
    op.set_bare(ctx, None);
    assert_eq!((op.flag(ctx), op.bare(ctx)), (true, None));
}

#[test]
fn another_dialect_is_found_by_name_or_kept_as_text() {
    let text = "%0 = q.borrow <read, run> top : <[1] of i1>";
    let [with, without] = [context(), Context::new()].map(|mut ctx| {
        q::register(&mut ctx);
        ctx.allow_unregistered(true);
        forms(&mut ctx, text).unwrap()
    });
    assert_eq!(with, without);
    expect![[r#"
        module {
          %0 = q.borrow <read, run>  top : <[1] of i1>
        }
        "builtin.module"() ({
          %0 = "q.borrow"() <{access = #p.access<read, run>, order = #p<order top>}> : () -> !p.buffer<[1] of i1>
        }) : () -> ()
    "#]].assert_eq(&with);
}

#[test]
fn names_keep_clear_of_rust_and_of_each_other() {
    let ctx = &context();
    let names = NamesType::get(ctx, 1, 2, 3, 4, Outcome::Err);
    assert_eq!([names.into_(ctx), names.get_(ctx), names.ctx_(ctx), names.self_(ctx)], [1, 2, 3, 4]);
    assert_eq!((names.type_(ctx).value(), Empty::VARIANTS.len()), (u32::MAX, 0));
    assert_eq!(Outcome::VARIANTS, [Outcome::Err, Outcome::VARIANTS_, Outcome::Err_]);
}

#[test]
fn defaults_may_be_empty_braces_or_a_sole_parameter() {
    let text = "p.defaults\np.defaults {steps = #p.steps<[by any, by 2]>}";
    expect![[r#"
        module {
          p.defaults
          p.defaults {steps = #p.steps<[by any, by 2]>}
        }
        "builtin.module"() ({
          "p.defaults"() <{access = #p.access<none>, commas = #p.commas<x>, count = 0 : i64, size = #p.size<4>, steps = #p.steps<>}> : () -> ()
          "p.defaults"() <{access = #p.access<none>, commas = #p.commas<x>, count = 0 : i64, size = #p.size<4>, steps = #p.steps<[by any, by 2]>}> : () -> ()
        }) : () -> ()
    "#]].assert_eq(&forms(&mut context(), text).unwrap());
}
