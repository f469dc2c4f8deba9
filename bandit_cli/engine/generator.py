"""The `rng` of compiled code: NumPy's PCG64 (O'Neill, 2014), written out so that it inlines.

Numba builds every distribution from three functions of a state, here a row of `streams.py`.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numba.np.random._constants import ki_double, wi_double
from numba.np.random.generator_core import next_uint64 as draw_word

from bandit_cli.engine.linking import OPTIONS, alone
from bandit_cli.engine.marker import standard_normal
from bandit_cli.engine.streams import WIDTH

MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
HALF, WORD, WIDE = ir.IntType(32), ir.IntType(64), ir.IntType(128)
LOW, HIGH, INCREMENT, SPARE = 0, 1, 2, 4


def read(builder: Any, row: Any, column: int, kind: Any = WORD) -> Any:
    pointer = builder.inttoptr(builder.add(row, WORD(8 * column)), kind.as_pointer())
    return alone(builder.load(pointer, align=8), f"stream {column}")


def write(builder: Any, row: Any, column: int, value: Any) -> None:
    pointer = builder.inttoptr(builder.add(row, WORD(8 * column)), value.type.as_pointer())
    alone(builder.store(value, pointer, align=8), f"stream {column}")


def next_uint64(builder: Any, row: Any, advance: bool = True) -> Any:
    """state × multiplier + increment, with the high half added last so that it waits least."""
    product = builder.mul(builder.zext(read(builder, row, LOW), WIDE), WIDE(MULTIPLIER))
    most = builder.add(product, read(builder, row, INCREMENT, WIDE))
    rest = builder.mul(read(builder, row, HIGH), WORD(MULTIPLIER % 2**64))
    low = builder.trunc(most, WORD)
    high = builder.add(builder.trunc(builder.lshr(most, WIDE(64)), WORD), rest)
    if advance:
        write(builder, row, LOW, low)
        write(builder, row, HIGH, high)
    bits = builder.xor(high, low)
    rotate = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(WORD, [WORD] * 3), "llvm.fshr.i64"
    )
    return builder.call(rotate, [bits, bits, builder.lshr(high, WORD(58))])


def next_uint32(builder: Any, row: Any) -> Any:
    """The two halves of a word in turn. A bit above the spare half says that it is unused."""
    spare = read(builder, row, SPARE)
    with builder.if_then(builder.icmp_unsigned("!=", spare, WORD(0))):
        write(builder, row, SPARE, WORD(0))
        builder.ret(builder.trunc(spare, HALF))
    bits = next_uint64(builder, row)
    write(builder, row, SPARE, builder.or_(builder.lshr(bits, WORD(32)), WORD(2**32)))
    return builder.trunc(bits, HALF)


def next_double(builder: Any, row: Any) -> Any:
    whole = builder.sitofp(builder.lshr(next_uint64(builder, row), WORD(11)), ir.DoubleType())
    return builder.fmul(whole, whole.type(2.0**-53))


def defined(module: Any, body: Callable[[Any, Any], Any], result: Any) -> Any:
    function = ir.Function(module, ir.FunctionType(result, [WORD]), f"pcg64_{body.__name__}")
    function.attributes.add("alwaysinline")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(body(builder, *function.args))
    return function


@intrinsic
def generator_at(_: Any, streams: Any, position: Any) -> Any:
    result = types.NumPyRandomGeneratorType("NumPyRandomGeneratorType")
    source = types.NumPyRandomBitGeneratorType("bit_generator")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = cgutils.create_struct_proxy(source)(context, builder)
        bits.state = builder.add(args[0], builder.mul(args[1], WORD(8 * WIDTH)))
        for body, kind in (next_uint64, WORD), (next_uint32, HALF), (next_double, ir.DoubleType()):
            address = builder.ptrtoint(defined(builder.module, body, kind), WORD)
            setattr(bits, f"fnptr_{body.__name__}", address)
        generator = cgutils.create_struct_proxy(result)(context, builder)
        generator.bit_generator = bits._getvalue()
        return generator._getvalue()

    return result(types.int64, types.int64), generate


@intrinsic
def peek_word(_: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = cgutils.create_struct_proxy(source)(context, builder, value=args[0]).state
        return next_uint64(builder, row, advance=False)

    return types.int64(source), generate


@overload(standard_normal, jit_options=OPTIONS | {"forceinline": True}, strict=False)
def compiled_normal(rng: Any, count: Any = None) -> Any:
    """The ziggurat's first step decides 99% of draws. Numba's branches on the random sign."""

    def draw(rng: Any, count: None = None) -> Any:
        word = peek_word(rng.bit_generator)
        layer, sign, size = word & 0xFF, 1 - (word >> 7 & 2), word >> 9 & 2**52 - 1
        if size >= types.int64(ki_double[layer]):
            return rng.standard_normal()
        draw_word(rng.bit_generator)
        return size * wi_double[layer] * sign

    return draw
