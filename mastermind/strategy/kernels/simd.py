"""A Numba type for a SIMD vector of 64 one-byte lanes. LLVM maps it to the processor's own vectors."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

WIDTH = 64
Lanes = Any  # in annotations: the type exists only inside kernels

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, WIDTH)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


_LANES = LanesType()
register_model(LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))


def _binary(emit: Callable[[Any, Any, Any], Any], result: Any = _LANES) -> Any:
    def typer(context: Any, left: Any, right: Any) -> Any:
        return result(_LANES, _LANES), lambda context, builder, signature, args: emit(builder, *args)

    return intrinsic(typer)


def _llvm(name: str) -> Callable[[Any, Any, Any], Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        type_ = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
        function = cgutils.get_or_insert_function(builder.module, type_, f"llvm.{name}.v{WIDTH}i8")
        return builder.call(function, [left, right])

    return emit


add = _binary(lambda builder, left, right: builder.add(left, right))
xor = _binary(lambda builder, left, right: builder.xor(left, right))
minimum = _binary(_llvm("umin"))
maximum = _binary(_llvm("umax"))
add_capped = _binary(_llvm("uadd.sat"))  # stops at 255
subtract = _binary(_llvm("usub.sat"))  # stops at 0
equal = _binary(lambda b, left, right: b.zext(b.icmp_unsigned("==", left, right), _VECTOR))  # 1 or 0
# Unlike the others, this returns an integer mask with one bit for each lane.
at_most = _binary(lambda b, left, right: b.bitcast(b.icmp_unsigned("<=", left, right), _WORD), types.int64)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), _VECTOR.as_pointer())


def _load(context: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=1)

    return _LANES(array, types.int64), emit


def _store(context: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=1)
        return context.get_dummy_value()

    return types.none(array, types.int64, _LANES), emit


def _splat(context: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), builder.trunc(args[0], _BYTE), ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _LANES(types.int64), emit


def _lowest_bit(context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


load = intrinsic(_load)  # 64 bytes of an array
store = intrinsic(_store)
splat = intrinsic(_splat)  # broadcasts one value to every lane
lowest_bit = intrinsic(_lowest_bit)  # the first lane in a result of `at_most`
