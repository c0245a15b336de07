"""The stage's own arithmetic and number format, against NumPy and the core."""

import numpy as np
import pytest
from pytest import approx

from linreg_core.support.numerals import brief
from linreg_ui.stage.assets import folder
from linreg_ui.stage.evaluate import OPERATIONS
from linreg_ui.stage.live import UFUNCS

APPLY = """async ([folder, cases]) => {
    const { OPERATIONS } = await import(`./${folder}/tensor.js`);
    const tensor = ([shape, data]) => ({ shape, data: Float64Array.from(data) });
    return cases.map(([name, ...operands]) => {
        try {
            const { shape, data } = OPERATIONS[name](...operands.map(tensor));
            return [shape, [...data]];
        } catch {
            return null;
        }
    });
}"""
SHAPES = [(), (1,), (3,), (2,), (2, 3), (2, 1), (3, 2), (4, 1, 3)]


def cases():
    random = np.random.default_rng(0)

    def array(shape):
        return np.round(random.normal(size=shape) * 3) / 2

    for name in sorted(UFUNCS):
        for a in SHAPES:
            if getattr(np, name).nin == 1:
                yield name, array(a)
            else:
                both = [b for b in SHAPES if name != "matmul" or (a and 0 < len(b) < 3)]
                yield from ((name, array(a), array(b)) for b in both)
    for a in SHAPES:
        yield from (("where", array(a), array(b), array(())) for b in SHAPES)
        yield from (("stack", array(a), array(b)) for b in SHAPES)
    for a in SHAPES[2:]:
        yield from ((name, array(a)) for name in ("sum", "length"))
        yield from (("at", array(a), i) for i in (0, 0.25, 1, -1, 9))
        yield from ((name, array(a), j) for name, j in [("part", 0), ("part", -1), ("expand", 1)])
        yield from (("slice", array(a), *ends) for ends in [(0, 1), (1, 99), (0, -1)])


def test_every_operation_is_numpys(tab):
    given = [(name, *map(np.asarray, operands)) for name, *operands in cases()]
    assert {name for name, *_ in given} == set(OPERATIONS)
    sent = [[n, *([a.shape, a.ravel().tolist()] for a in arrays)] for n, *arrays in given]
    results = tab.open("").page.evaluate(APPLY, [folder(), sent])
    for (name, *operands), result in zip(given, results, strict=True):
        try:
            with np.errstate(all="ignore"):
                expected = np.asarray(OPERATIONS[name](*operands), float)
        except ValueError:
            assert result is None, (name, operands)
        else:
            assert tuple(result[0]) == expected.shape, (name, operands)
            assert result[1] == approx(expected.ravel(), nan_ok=True), (name, operands)


@pytest.mark.parametrize("digits", [2, 3, 5, 7])
def test_numbers_are_written_as_in_python(tab, digits):
    random = np.random.default_rng(digits)
    values = [0, 1, 1e5, 1e-4, *(random.normal(size=400) * 10.0 ** random.integers(-9, 19, 400))]
    write = f"(await import('./{folder()}/text.js')).formatNumber"
    script = f"async (values) => {{ const f = {write}; return values.map((v) => f(v, {digits})) }}"
    assert tab.open("").page.evaluate(script, values) == [brief(v, digits) for v in values]
