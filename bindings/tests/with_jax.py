#!/usr/bin/env python3
"""Holds the binding and its examples against JAX (`pip install jax`).

usage: with_jax.py FOLDER, where Cargo has put bindings-opt and examples/
"""

import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=4"

import jax
import jax.extend
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax._src.interpreters.mlir import make_ir_context
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from jaxlib.mlir import ir

BUILT = Path(sys.argv[1])


def run(program, *arguments, text=""):
    return subprocess.run([BUILT / program, *arguments], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def generic(text):
    with make_ir_context():
        return ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)


def bytecode(text):
    with make_ir_context():
        ir.Module.parse(text).operation.write_bytecode(written := io.BytesIO())
    return written.getvalue()


def network(images, kernel, weights):
    features = lax.conv_general_dilated(images, kernel, (2, 2), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    return jnp.tanh(jax.nn.relu(features).sum((1, 2)) @ weights)


def assorted(x):
    _, rows = lax.scan(lambda carry, row: (carry + row, jnp.cumsum(row)), x[0], x)
    order = jnp.argsort(x[0])
    noise = jax.random.normal(jax.random.key(0), x.shape)
    picked = lax.cond(x[0, 0] > 0, jnp.sin, lax.erf, x[order].at[order[:2]].add(1.0))
    mask = jnp.where(np.tri(16, dtype=bool), x[0, 0], 0)
    spectrum = jnp.fft.fft(jnp.pad(rows, 1)[::2, ::-1])
    return picked + noise + mask[:4, :4], spectrum, jnp.argmax(x, 1), lax.top_k(x, 2), jnp.linalg.cholesky(x), jnp.linalg.qr(x)


def sharded(x):
    mesh, spec = Mesh(np.reshape(jax.devices(), (2, 2)), ("x", "y")), PartitionSpec
    x = lax.with_sharding_constraint(x, NamedSharding(mesh, spec(("x", "y"), spec.UNCONSTRAINED)))
    return jax.shard_map(lambda part: lax.psum(part, "x"), mesh=mesh, in_specs=spec("x"), out_specs=spec())(x)


square = [np.eye(4, dtype="f4")]
random = np.random.default_rng(0)
inputs = [random.normal(0, 0.2, shape).astype("f4") for shape in [(2, 9, 9, 3), (3, 3, 3, 8), (8, 4)]]
gradient = jax.grad(lambda *inputs: network(*inputs).sum(), (0, 1, 2))
exports = [
    jax.export.export(jax.jit(function))(*arguments).mlir_module()
    for function, arguments in [(network, inputs), (gradient, inputs), (assorted, square), (sharded, square)]
]

for text in [*exports, (Path(__file__).parent / "syntax.mlir").read_text()]:
    for flags in [], ["--mlir-print-debuginfo"], ["--mlir-print-op-generic"]:
        assert generic(run("bindings-opt", *flags, text=text)) == generic(text), flags

for text in [*exports, *((Path(__file__).parent / name).read_text() for name in ["syntax.mlir", "encoded_by_jax.mlir"])]:
    text = re.sub(r"#mhlo[^>]*>", "unit", text)  # The encoding of mhlo is not bound.
    for flags in [], ["--emit-bytecode"]:
        output = subprocess.check_output([BUILT / "bindings-opt", *flags], input=bytecode(text))
        assert generic(output) == generic(text), flags


def flops(text):
    with tempfile.NamedTemporaryFile("w") as file:
        print(text, file=file, flush=True)
        return subprocess.run([BUILT / "examples/flops", file.name], capture_output=True, text=True)


assert int(flops(exports[0]).stdout) == 2 * (2 * 4 * 4 * 8) * (3 * 3 * 3) + 2 * (2 * 4) * 8
ragged = jax.jit(lax.ragged_dot).trace(*square, np.ones((2, 4, 4), "f4"), np.int32([1, 3]))
assert "cannot count" in flops(ragged.lower(lowering_platforms=("tpu",)).as_text()).stderr

backend = jax.extend.backend.get_backend()
program = backend.compile_and_load(run("examples/network"), backend.devices()[:1])
[output] = program.execute([jax.device_put(it) for it in inputs])
np.testing.assert_allclose(output, network(*inputs), atol=1e-5)
print("JAX agrees")
