//! Large texts, which several threads read, name and print. The outcome must be that of one thread.

use odsgen_ir::{PrintOptions, Source, parse};

use crate::toy::context;

const FUNCTIONS: usize = 600;

/// An isolated op with branches, a use before its definition, named values, and aliases from above and below.
fn function(index: usize) -> String {
    format!(
        r#""toy.isolated"() ({{
  ^entry(%a: !wide loc(#late)):
    %n = "toy.named"() {{index = {index}, map = #map}} : () -> i{} loc(#late)
    %many:30 = "x.many"(%a) : (!wide) -> ({})
    "x.branch"(%many#19)[^next, ^next] : (i1) -> ()
  ^last:
    "x.use"(%later) ({{ %m = "toy.named"() : () -> f32 }}) : (f32) -> ()
    "toy.end"() : () -> ()
  ^next:
    %later = "x.make"() : () -> f32
    "x.branch"()[^last] : () -> ()
}}) : () -> ()
"#,
        index % 50 + 1,
        ["i1"; 30].join(", ")
    )
}

/// What one thread makes of many functions with `twist` among them, once three have made the same of it.
fn outcome_with(twist: &str) -> String {
    let at = FUNCTIONS * 2 / 3;
    let body: String =
        (0..FUNCTIONS).map(|index| function(index) + if index == at { twist } else { "" }).collect();
    let text = format!("!wide = i128\n#map = affine_map<() -> (1)>\n{body}#late = loc(\"late\")\n");
    let [alone, together] = [1, 3].map(|threads| {
        let mut ctx = context();
        ctx.set_threads(threads);
        let (mut printed, options) =
            (Vec::new(), PrintOptions { locations: true, ..PrintOptions::default() });
        match parse(&mut ctx, &text) {
            Ok(module) => module.print_to(&ctx, options, &mut printed).unwrap(),
            Err(error) => return error.to_string(),
        }
        String::from_utf8(printed).unwrap()
    });
    let difference = alone.lines().zip(together.lines()).find(|(one, other)| one != other);
    assert_eq!((difference, alone.len()), (None, together.len()));
    alone
}

#[test]
fn every_function_arrives_in_order() {
    let printed = outcome_with("");
    let indices = printed
        .split("{index = ")
        .skip(1)
        .map(|rest| rest.split(' ').next().unwrap().parse::<usize>().unwrap());
    assert!(indices.eq(0..FUNCTIONS));
}

#[test]
fn a_line_that_only_looks_like_a_function_stays_where_it_is() {
    let nested = format!("\"toy.graph\"() ({{\n{}}}) : () -> ()\n", function(0).repeat(200));
    assert_eq!(outcome_with(&nested).matches("\n    \"toy.isolated\"").count(), 200);
}

#[test]
fn errors_are_those_of_the_first_fault() {
    let printed = outcome_with("\"toy.isolated\"() ({ \"x.use\"(%nowhere) : (i1) -> () }) : () -> ()\n");
    assert!(printed.contains("no value `%nowhere`"), "{printed}");
    let printed = outcome_with("\"toy.isolated\"() ({ ] }) : () -> ()\n");
    assert!(printed.contains("4815:21: error: expected an op"), "{printed}");
}

#[test]
fn a_value_between_functions_takes_its_name_from_those_after_it() {
    let printed = outcome_with("%later = \"x.make\"() : () -> f32\n");
    assert!(printed.contains("`%later` is defined again"), "{printed}");
}

#[test]
fn a_distinct_attribute_is_one_throughout() {
    let user = format!("\"x.a\"() {{d = distinct[7]<>}} : () -> ()\n{}", function(0).repeat(150));
    let printed = outcome_with(&user.repeat(3));
    assert_eq!((printed.matches("distinct[0]").count(), printed.matches("distinct[").count()), (3, 3));
}

/// Each level is long enough for threads to be considered, and has next to nothing for them.
#[test]
fn a_deep_nest_is_read_whatever_its_lines() {
    const LEVELS: usize = 20_000;
    for gap in [" ", "\n"] {
        let [open, close] = ["module {", "}"].map(|it| format!("{it}{gap}"));
        let text =
            format!("\n{}{}{close}", open.repeat(LEVELS), format!("{close}{open}{close}").repeat(LEVELS - 1));
        let mut ctx = context();
        ctx.set_threads(3);
        let module = Source::new("nest", &text).parse_unverified(&mut ctx).unwrap();
        assert_eq!(module.walk(&ctx).count(), 2 * LEVELS - 1);
    }
}
