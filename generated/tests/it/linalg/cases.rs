//! What each named op should do, stated apart from its definition, and computed in plain Rust.

/// An op that combines two inputs into an output. An index is a name, or a position and a tap, as in `h+kh`.
pub struct Case {
    pub name: &'static str,
    pub operands: [&'static str; 3],
    pub window: Window,
}

/// The attributes that an op has.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Window {
    Plain,
    Strided,
    Dilated,
}

const fn case(name: &'static str, operands: [&'static str; 3], window: Window) -> Case {
    Case { name, operands, window }
}

/// The ops that add up products.
#[rustfmt::skip]
pub const PRODUCTS: [Case; 23] = [
    case("matmul", ["m k", "k n", "m n"], Window::Plain),
    case("matmul_column_major", ["k m", "n k", "n m"], Window::Plain),
    case("matmul_i8_i8_i32", ["m k", "k n", "m n"], Window::Plain),
    case("matvec", ["m k", "k", "m"], Window::Plain),
    case("vecmat", ["k", "k n", "n"], Window::Plain),
    case("dot", ["k", "k", ""], Window::Plain),
    case("batch_matmul", ["b m k", "b k n", "b m n"], Window::Plain),
    case("conv_1d", ["w+kw", "kw", "w"], Window::Plain),
    case("conv_1d_nwc", ["n w+kw c", "f kw c", "n w f"], Window::Plain),
    case("conv_1d_ncw", ["n c w+kw", "f c kw", "n f w"], Window::Plain),
    case("conv_2d", ["h+kh w+kw", "kh kw", "h w"], Window::Plain),
    case("conv_2d_nhwc", ["n h+kh w+kw c", "f kh kw c", "n h w f"], Window::Plain),
    case("conv_2d_nchw", ["n c h+kh w+kw", "f c kh kw", "n f h w"], Window::Plain),
    case("conv_3d", ["d+kd h+kh w+kw", "kd kh kw", "d h w"], Window::Plain),
    case("conv_3d_ndhwc", ["n d+kd h+kh w+kw c", "f kd kh kw c", "n d h w f"], Window::Plain),
    case("conv_3d_ncdhw", ["n c d+kd h+kh w+kw", "f c kd kh kw", "n f d h w"], Window::Plain),
    case("depthwise_conv_2d_input_nhwc_filter_hwc", ["n h+kh w+kw c", "kh kw c", "n h w c"], Window::Strided),
    case("conv_1d_input_nwc_filter_wcf", ["n w+kw c", "kw c f", "n w f"], Window::Dilated),
    case("conv_1d_input_ncw_filter_wcf", ["n c w+kw", "kw c f", "n f w"], Window::Dilated),
    case("conv_2d_input_nhwc_filter_hwcf", ["n h+kh w+kw c", "kh kw c f", "n h w f"], Window::Dilated),
    case("conv_2d_input_nchw_filter_hwcf", ["n c h+kh w+kw", "kh kw c f", "n f h w"], Window::Dilated),
    case("conv_3d_input_ndhwc_filter_dhwcf", ["n d+kd h+kh w+kw c", "kd kh kw c f", "n d h w f"], Window::Dilated),
    case("conv_3d_input_ncdhw_filter_dhwcf", ["n c d+kd h+kh w+kw", "kd kh kw c f", "n f d h w"], Window::Dilated),
];

pub const POOLING: Case = case("pooling_nhwc_max", ["n h+kh w+kw c", "kh kw", "n h w c"], Window::Dilated);

pub const STRIDES: [usize; 3] = [2, 3, 4];
pub const DILATIONS: [usize; 3] = [3, 2, 5];

/// The sum of each loop's position times its factor.
type Index = Vec<(&'static str, usize)>;

fn extent(name: &str) -> usize {
    match name {
        "k" | "w" => 4,
        "m" | "h" | "f" | "kw" => 3,
        _ => 2,
    }
}

impl Case {
    pub fn indices(&self, operand: usize) -> Vec<Index> {
        let mut spatial = 0..;
        let index = |text: &'static str| match text.split_once('+') {
            None => vec![(text, 1)],
            Some((position, tap)) => {
                let axis = spatial.next().unwrap();
                let factor =
                    |from: Window, factors: [usize; 3]| if self.window >= from { factors[axis] } else { 1 };
                vec![(position, factor(Window::Strided, STRIDES)), (tap, factor(Window::Dilated, DILATIONS))]
            }
        };
        self.operands[operand].split_whitespace().map(index).collect()
    }

    /// The names of the window's attributes, with their values.
    pub fn attributes(&self) -> Vec<(&'static str, &'static [usize])> {
        let axes = self.operands[0].matches('+').count();
        [("strides", &STRIDES[..axes]), ("dilations", &DILATIONS[..axes])][..self.window as usize].to_vec()
    }

    pub fn shape(&self, operand: usize) -> Vec<usize> {
        let size =
            |index: &Index| index.iter().map(|(name, factor)| (extent(name) - 1) * factor).sum::<usize>() + 1;
        self.indices(operand).iter().map(size).collect()
    }

    /// The first values of an operand: integers, so that float arithmetic on them is exact.
    pub fn data(&self, operand: usize) -> Vec<i32> {
        let count: usize = self.shape(operand).iter().product();
        (0..count)
            .map(|position| ((position * position + 7 * position + 11 * operand + 5) % 53) as i32 - 26)
            .collect()
    }

    /// The output after the op.
    pub fn expected(&self) -> Vec<i32> {
        let mut loops: Vec<_> = self.operands.iter().flat_map(|it| it.split([' ', '+'])).collect();
        loops.retain(|name| !name.is_empty());
        loops.sort_unstable();
        loops.dedup();
        let layouts = [0, 1, 2].map(|operand| (self.indices(operand), self.shape(operand)));
        let [lhs, rhs, mut output] = [0, 1, 2].map(|operand| self.data(operand));
        for point in 0..loops.iter().map(|name| extent(name)).product() {
            let position = |name: &str| {
                let inner: usize = loops.iter().take_while(|it| **it != name).map(|it| extent(it)).product();
                point / inner % extent(name)
            };
            let [a, b, c] = layouts.each_ref().map(|(indices, shape)| {
                let indices =
                    indices.iter().map(|it| it.iter().map(|(name, by)| position(name) * by).sum::<usize>());
                indices.zip(shape).fold(0, |offset, (index, size)| offset * size + index)
            });
            output[c] = match self.name {
                "pooling_nhwc_max" => output[c].max(lhs[a]),
                "matmul_i8_i8_i32" => output[c] + i32::from((lhs[a] * rhs[b]) as i8),
                _ => output[c] + lhs[a] * rhs[b],
            };
        }
        output
    }

    pub fn elements(&self) -> [&'static str; 3] {
        if self.name == "matmul_i8_i8_i32" { ["i8", "i8", "i32"] } else { ["f32"; 3] }
    }

    /// The types of the operands, where `kind` is `tensor` or `memref`.
    pub fn types(&self, kind: &str, elements: [&str; 3]) -> [String; 3] {
        [0, 1, 2].map(|operand| {
            let shape: String = self.shape(operand).iter().map(|size| format!("{size}x")).collect();
            format!("{kind}<{shape}{}>", elements[operand])
        })
    }

    /// The op on `%v0`, `%v1` and `%v2`.
    pub fn op(&self, [a, b, c]: &[String; 3]) -> String {
        let attribute = |(name, values): (&str, &[usize])| {
            format!("{name} = dense<{values:?}> : tensor<{}xi64>", values.len())
        };
        let attributes: Vec<_> = self.attributes().into_iter().map(attribute).collect();
        let op = format!(
            "linalg.{} {{{}}} ins(%v0, %v1 : {a}, {b}) outs(%v2 : {c})",
            self.name,
            attributes.join(", ")
        );
        if c.starts_with("tensor") { format!("%r = {op} -> {c}") } else { op }
    }

    /// A function that holds just the op.
    pub fn function(&self, elements: [&str; 3]) -> String {
        let types @ [a, b, c] = &self.types("memref", elements);
        super::function(&format!("%v0: {a}, %v1: {b}, %v2: {c}"), &self.op(types))
    }
}
