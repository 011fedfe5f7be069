//! Seeded programs of reshapes and casts around generics, which passes must leave doing the same.

use std::fmt::Write;

use fastrand::Rng;
use odsgen_dialects::linalg::FUSE_RESHAPE_BY_EXPANSION;
use odsgen_ir::Pass;
use odsgen_test_support::mlir;

use crate::after;

/// A size, and whether a type shows it.
type Extent = (usize, bool);

#[derive(Clone)]
struct Shaped {
    name: String,
    extents: Vec<Extent>,
}

/// The body of a function whose argument `%one` hides sizes from the folders.
struct Program {
    rng: Rng,
    /// `tensor` or `memref`.
    dialect: &'static str,
    text: String,
    values: Vec<Shaped>,
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

impl Program {
    fn ty(&self, extents: &[Extent]) -> String {
        let shape = extents.iter().map(|&(size, shown)| if shown { format!("{size}x") } else { "?x".into() });
        format!("{}<{}i32>", self.dialect, shape.collect::<String>())
    }

    fn define(&mut self, op: String) -> String {
        let name = format!("%v{}", self.text.len());
        writeln!(self.text, "{name} = {op}").unwrap();
        name
    }

    fn size(&mut self, size: usize) -> String {
        let constant = self.define(format!("arith.constant {size} : index"));
        if self.rng.u8(..4) == 0 {
            constant
        } else {
            self.define(format!("arith.muli {constant}, %one : index"))
        }
    }

    fn extents(&mut self, sizes: impl IntoIterator<Item = usize>) -> Vec<Extent> {
        sizes.into_iter().map(|size| (size, self.rng.u8(..4) > 0)).collect()
    }

    fn empty(&mut self, extents: Vec<Extent>) -> Shaped {
        let sizes = list(extents.iter().filter(|it| !it.1).map(|it| self.size(it.0)));
        let op = if self.dialect == "tensor" { "tensor.empty" } else { "memref.alloc" };
        Shaped { name: self.define(format!("{op}({sizes}) : {}", self.ty(&extents))), extents }
    }

    /// A generic that hashes the elements of its inputs and its indices. Each operand lists the loops that index it.
    fn generic(
        &mut self,
        loops: usize,
        inputs: &[(Shaped, Vec<usize>)],
        out: Shaped,
        kept: Vec<usize>,
    ) -> Shaped {
        let dims = |dims: &[usize]| list(dims.iter().map(|dim| format!("d{dim}")));
        let all = dims(&Vec::from_iter(0..loops));
        let maps = list(
            inputs
                .iter()
                .map(|it| &it.1)
                .chain([&kept])
                .map(|it| format!("affine_map<({all}) -> ({})>", dims(it))),
        );
        let kinds = list(
            (0..loops).map(|dim| format!("{:?}", if kept.contains(&dim) { "parallel" } else { "reduction" })),
        );
        let (names, types) = (
            list(inputs.iter().map(|it| it.0.name.clone())),
            list(inputs.iter().map(|it| self.ty(&it.0.extents))),
        );
        let ins = if inputs.is_empty() { String::new() } else { format!("ins({names} : {types})") };
        let mut terms: Vec<_> =
            (0..inputs.len() + usize::from(kept.len() < loops)).map(|at| format!("%e{at}")).collect();
        let mut body =
            format!("%h0 = arith.constant {} : i32\n%k = arith.constant 31 : i32\n", self.rng.u8(..));
        for dim in (0..loops).filter(|_| inputs.is_empty() || self.rng.bool()) {
            writeln!(
                body,
                "%i{dim} = linalg.index {dim} : index\n%n{dim} = arith.index_cast %i{dim} : index to i32"
            )
            .unwrap();
            terms.push(format!("%n{dim}"));
        }
        for (at, term) in terms.iter().enumerate() {
            writeln!(
                body,
                "%m{at} = arith.muli %h{at}, %k : i32\n%h{} = arith.addi %m{at}, {term} : i32",
                at + 1
            )
            .unwrap();
        }
        let (ty, elements) =
            (self.ty(&out.extents), list((0..=inputs.len()).map(|at| format!("%e{at}: i32"))));
        let op = format!(
            "linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {ins} outs({} : {ty}) {{
             ^bb0({elements}):\n{body}linalg.yield %h{} : i32\n}}",
            out.name,
            terms.len()
        );
        if self.dialect == "tensor" {
            return Shaped { name: self.define(format!("{op} -> {ty}")), ..out };
        }
        writeln!(self.text, "{op}").unwrap();
        out
    }

    fn filled(&mut self, sizes: Vec<usize>) -> Shaped {
        let extents = self.extents(sizes);
        let (rank, out) = (extents.len(), self.empty(extents));
        self.generic(rank, &[], out, (0..rank).collect())
    }

    /// Some of the loops, in some order.
    fn some_loops(&mut self, count: usize) -> Vec<usize> {
        let mut loops = Vec::from_iter(0..count);
        self.rng.shuffle(&mut loops);
        loops.truncate(count.saturating_sub(usize::from(self.rng.u8(..4) == 0)));
        loops
    }

    fn compute(&mut self, source: Shaped) -> Shaped {
        let mut order = Vec::from_iter(0..source.extents.len());
        self.rng.shuffle(&mut order);
        let sizes_of = |loops: &[usize]| -> Vec<_> {
            loops.iter().map(|dim| source.extents[order.iter().position(|it| it == dim).unwrap()].0).collect()
        };
        let (second, kept) = (self.some_loops(order.len()), self.some_loops(order.len()));
        let fits = |value: &&Shaped| value.extents.iter().map(|it| it.0).eq(sizes_of(&second));
        let other = self.values.iter().rfind(fits).cloned().unwrap_or_else(|| self.filled(sizes_of(&second)));
        let out = self.filled(sizes_of(&kept));
        self.generic(order.len(), &[(source.clone(), order.clone()), (other, second)], out, kept)
    }

    fn reshape(
        &mut self,
        op: &str,
        source: Shaped,
        groups: &[Vec<Extent>],
        sizes: &str,
        extents: Vec<Extent>,
    ) -> Shaped {
        let mut dims = (0..).map(|dim: usize| dim.to_string());
        let groups = list(groups.iter().map(|group| format!("[{}]", list(dims.by_ref().take(group.len())))));
        let (from, to) = (self.ty(&source.extents), self.ty(&extents));
        let op = format!("{}.{op} {} [{groups}] {sizes} : {from} into {to}", self.dialect, source.name);
        Shaped { name: self.define(op), extents }
    }

    fn collapse(&mut self, source: Shaped) -> Shaped {
        let groups: Vec<_> = source.extents.chunk_by(|_, _| self.rng.bool()).map(<[_]>::to_vec).collect();
        let merged =
            groups.iter().map(|group| group.iter().fold((1, true), |all, it| (all.0 * it.0, all.1 && it.1)));
        self.reshape("collapse_shape", source, &groups, "", merged.collect())
    }

    fn expand(&mut self, source: Shaped) -> Shaped {
        // MLIR lowers only groups with at most one dynamic size.
        let mut groups = Vec::new();
        for &(mut size, shown) in &source.extents {
            let mut group = Vec::new();
            while group.len() < 2 && source.extents.len() < 5 && self.rng.bool() {
                let factor =
                    *self.rng.choice(&Vec::from_iter((1..=size).filter(|it| size % it == 0))).unwrap();
                size /= factor;
                group.push((factor, true));
            }
            group.push((size, shown));
            self.rng.shuffle(&mut group);
            groups.push(group);
        }
        let extents = groups.concat();
        let sizes =
            list(extents.iter().map(|&(size, shown)| if shown { size.to_string() } else { self.size(size) }));
        self.reshape("expand_shape", source, &groups, &format!("output_shape [{sizes}]"), extents)
    }

    fn cast(&mut self, source: Shaped) -> Shaped {
        let extents = self.extents(source.extents.iter().map(|it| it.0));
        let (from, to) = (self.ty(&source.extents), self.ty(&extents));
        Shaped {
            name: self.define(format!("{}.cast {} : {from} to {to}", self.dialect, source.name)),
            extents,
        }
    }

    fn print(&mut self, value: &Shaped) {
        let (dialect, ty, name) = (self.dialect, self.ty(&value.extents), &value.name);
        for dim in 0..value.extents.len() {
            let index = self.define(format!("arith.constant {dim} : index"));
            let size = self.define(format!("{dialect}.dim {name}, {index} : {ty}"));
            let size = self.define(format!("arith.index_cast {size} : index to i64"));
            writeln!(self.text, "call @printI64({size}) : (i64) -> ()\ncall @printComma() : () -> ()")
                .unwrap();
        }
        let unranked = self.define(format!("{dialect}.cast {name} : {ty} to {dialect}<*xi32>"));
        writeln!(self.text, "call @printMemrefI32({unranked}) : ({dialect}<*xi32>) -> ()").unwrap();
    }
}

/// `count` seeds, from `ODSGEN_FUZZ_SEED` if that is set.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let first = std::env::var("ODSGEN_FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap());
    first..first + count
}

/// A module whose `main` runs one function for each seed.
fn module(dialect: &'static str, seeds: std::ops::Range<u64>) -> String {
    let mut text = format!(
        "func.func private @printMemrefI32({dialect}<*xi32> {{bufferization.access = \"read\"}})
         func.func private @printI64(i64)
         func.func private @printComma()\n"
    );
    let mut calls = String::new();
    for seed in seeds {
        let mut it = Program { rng: Rng::with_seed(seed), dialect, text: String::new(), values: Vec::new() };
        let sizes = (0..it.rng.usize(1..4)).map(|_| [1, 2, 3, 4, 6, 12][it.rng.usize(..6)]).collect();
        let mut value = it.filled(sizes);
        for _ in 0..it.rng.usize(3..9) {
            it.values.push(value.clone());
            value = match it.rng.u8(..10) {
                0..3 => it.collapse(value),
                3..6 => it.expand(value),
                6..9 => it.compute(value),
                _ => it.cast(value),
            };
        }
        let earlier = it.rng.choice(&it.values).cloned().filter(|_| it.rng.bool());
        earlier.iter().chain([&value]).for_each(|value| it.print(value));
        writeln!(text, "func.func @seed{seed}(%one: index) {{\n{}return\n}}", it.text).unwrap();
        writeln!(calls, "call @seed{seed}(%one) : (index) -> ()").unwrap();
    }
    text + &format!("func.func @main() {{\n%one = arith.constant 1 : index\n{calls}return\n}}")
}

/// The module after each pipeline. No pass may find more to do when it is run again.
fn transformed(text: &str) -> [String; 3] {
    let settle = |pass: Pass, text: &str| {
        let once = after(pass, text);
        assert_eq!(after(pass, &once), once);
        once
    };
    let fused = settle(FUSE_RESHAPE_BY_EXPANSION, text);
    [settle(Pass::CANONICALIZE, text), settle(Pass::CANONICALIZE, &fused), fused]
}

#[test]
fn passes_end_with_valid_ir_and_fusion_adds_loops() {
    let text = module("tensor", seeds(100));
    let [_, _, fused] = transformed(&text);
    assert!(fused.matches("parallel").count() > text.matches("parallel").count());
}

#[test]
#[ignore = "needs MLIR 22"]
fn programs_print_the_same_after_each_pass() {
    let (tensors, buffers) = (module("tensor", seeds(30)), module("memref", seeds(30)));
    let expected = mlir::execute(&tensors);
    assert!(expected.matches("data =").count() >= 30);
    for text in transformed(&tensors).into_iter().chain([after(Pass::CANONICALIZE, &buffers)]) {
        let printed = mlir::execute(&text);
        assert_eq!(printed.lines().zip(expected.lines()).find(|(a, b)| a != b), None, "{text}");
        assert_eq!(printed.len(), expected.len());
    }
}
