use expect_test::expect;

use super::{Binary, Node, Statement, parse};

/// The tree in prefix form.
fn show(node: &Node) -> String {
    let all = |nodes: &[Node]| nodes.iter().map(|node| format!(" {}", show(node))).collect::<String>();
    match node {
        Node::Int(value, _) => value.to_string(),
        Node::Float(value, _) => format!("{value:?}"),
        Node::Str(value) => format!("{value:?}"),
        Node::Placeholder(name) => format!("${name}"),
        Node::Name(path) if path.template.is_empty() => path.relative(),
        Node::Name(path) => {
            let template: Vec<_> = path.template.iter().map(|it| it.relative()).collect();
            format!("{}<{}>", path.relative(), template.join(","))
        }
        Node::List(items) => format!("{{{}}}", all(items).trim()),
        Node::Call(callee, arguments) => format!("({}{})", show(callee), all(arguments)),
        Node::Member(receiver, name) => format!("{}.{}", show(receiver), name.name()),
        Node::Index(list, index) => format!("{}[{}]", show(list), show(index)),
        Node::Unary(operator, operand) => format!("({operator:?} {})", show(operand)),
        Node::Chain(first, links) => {
            links.iter().fold(show(first), |left, (operator, right)| match operator {
                Binary::Strict(operator) => format!("({operator:?} {left} {})", show(right)),
                _ => format!("({operator:?} {left} {})", show(right)),
            })
        }
        Node::Conditional(parts) => format!("(?{})", all(&parts[..])),
        Node::Lambda(parameters, _, body) => {
            let names: Vec<_> = parameters.iter().map(|(_, name)| *name).collect();
            format!("|{}|{}", names.join(","), show_block(body))
        }
    }
}

fn show_block(statements: &[Statement]) -> String {
    let shown = statements.iter().map(|statement| match statement {
        Statement::Declare(_, name, value) => format!("{name}={}", show(value)),
        Statement::If(condition, then, otherwise) => {
            format!("if {} {} {}", show(condition), show_block(then), show_block(otherwise))
        }
        Statement::Return(value) => show(value),
    });
    format!("[{}]", shown.collect::<Vec<_>>().join("; "))
}

const SAMPLES: &[&str] = &[
    "a || b && c == d + e * -f",
    "a - b - c < d << 1 ? x : y ? z : w",
    "!(x & ~(1u | 0x10ULL | 010 | 0b11 | 1'000))",
    "::llvm::isa<::mlir::A, b::C>($_self) && n < m && m > k",
    "$_op.getOperand(0)->template as<T>().shape[1]",
    "::llvm::ArrayRef<int64_t>({1, 2,}) == SmallVector<unsigned long, 4>{}",
    "f(/*flag=*/true, 1.5e-3, 0.5f, 'a', \"a\\n\" \"b\") // done",
    "(int64_t)$x + (unsigned)(y) - (z) - 1",
    "std::equal_to<>()(a, b);",
    "[&](const T &t, auto) -> bool { auto n = t.n;; B b(n); if (n) return 1; else { return 2; } }(x, y)",
    "",
    "a +",
    "f(a",
    "a = b",
    "[]{ for (;;) {} }()",
    "99999999999999999999",
    "|ctx, ty| true",
];

#[test]
fn samples() {
    let shown = SAMPLES.iter().map(|text| parse(text).as_ref().map_or("unreadable".to_owned(), show) + "\n");
    expect![[r#"
        (Or a (And b (Eq c (Add d (Mul e (Negate f))))))
        (? (Lt (Sub (Sub a b) c) (Shl d 1)) x (? y z w))
        (Not (BitAnd x (Complement (BitOr (BitOr (BitOr (BitOr 1 16) 8) 3) 1000))))
        (And (And (isa<A,b::C> $_self) (Lt n m)) (Gt m k))
        (($_op.getOperand 0).as).shape[1]
        (Eq (ArrayRef<int64_t> {1 2}) (SmallVector<uint64_t,4> {}))
        (f true 0.0015 0.5 97 "a\nb")
        (Sub (Sub (Add (int64_t $x) (uint32_t y)) z) 1)
        ((equal_to) a b)
        (|t,|[n=t.n; b=(B n); if n [1] [2]] x y)
        unreadable
        unreadable
        unreadable
        unreadable
        unreadable
        unreadable
        unreadable
    "#]]
    .assert_eq(&shown.collect::<String>());
}

#[test]
fn nesting_is_bounded() {
    for piece in ["(", "!", "{", "a<", "f(", "[]{return ", "a?b:", "a.", "(int)", "[]{if(a)"] {
        assert_eq!(parse(&format!("{}a", piece.repeat(2_000))).is_some(), piece == "a<", "{piece}");
    }
}

#[test]
fn mutated_cpp_is_read_or_refused() {
    odsgen_test_support::fuzz::run(SAMPLES, 5_000, |text| {
        let Some(node) = parse(text) else { return false };
        assert!(parse(&format!("({text}\n)")) == Some(node), "parentheses change the tree");
        true
    });
}
