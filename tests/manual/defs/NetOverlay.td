include "Net.td"
include "odsgen/Overlay.td"

def : FunctionSyntax<"net.func">;
def : SetFormat<"#net.window", "`<` struct(params) `>`">;

let mentioning = "parseDefaultOp" in {
  def : SetFormat<"Net_Op", "operands attr-dict `:` type(operands) `->` type(results)">;
  let lacking = ["results"] in
  def : SetFormat<"Net_Op", "operands attr-dict `:` type(operands)">;
  let lacking = ["arguments"] in
  def : SetFormat<"Net_Op", "attr-dict `:` type(results)">;
}

def : DefineDirective<"Bits", "`exponent` $0 `mantissa` $1">;

def : StoreAs<"Net_Axes", "[int64_t]">;
def : ParameterType<"::net::Device", "unsigned">;
def : Amend<"Net_WindowAttr"> {
  let retype = (ins OptionalParameter<"[int64_t]">:$strides);
  let rename = (ins "device":$deviceId);
}

def Net_TokenType : TypeDef<Net_Dialect, "Token"> { let mnemonic = "token"; }

def : DefinePredicate<"::net::isNumber($_self)", AnyTypeOf<[AnyFloat, AnyInteger]>.predicate>;

def : Amend<"net.add"> {
  let addTraits = [Pure, SameOperandsAndResultType];
  let addRust = [{
    /// Whether it adds a value to itself.
    pub fn doubles(self, ctx: &Context) -> bool { self.lhs(ctx) == self.rhs(ctx) }
  }];
}

def : LeaveOut<"!net.legacy">;

let optional = 1 in
def : SetFormat<"net.barrier", "attr-dict">;
