import itertools
import shutil
import subprocess

import numpy as np
import pytest

from linreg_core import DataError
from linreg_core.mistakes import diagnose, listings
from linreg_core.mistakes.printed import read
from tests.core.student_loops import PRINTERS, STUDENTS, loop, standardised

RANDOM = np.random.default_rng(3)
X = RANDOM.uniform(1, 9, (20, 1))
Y = 40 + 25 * X[:, 0] + RANDOM.normal(0, 9, 20)


def names(*given, **more):
    return [finding.name for finding in diagnose(*given, **more)]


def seeded_runs(count, seed):
    """Slow, converged and diverging runs, on one to four features, a third of them scaled."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        m, n = random.integers(6, 60), random.choice([1, 1, 2, 4])
        x = random.normal(random.uniform(-1, 3, n), 1, (m, n)) * 10 ** random.uniform(-0.5, 2, n)
        y = (x @ random.normal(size=n) + random.normal(3, 2, m)) * 10 ** random.uniform(0, 2)
        scaling = random.choice(["none", "none", "zscore"])
        design = np.c_[np.ones(m), standardised(x) if scaling == "zscore" else x]
        limit = 2 / np.linalg.eigvalsh(design.T @ design / m)[-1]
        alpha = float(f"{limit * random.choice([0.003, 0.03, 0.3, 0.8, 1.5]):.2g}")
        yield x, y, alpha, int(random.choice([1, 2, 10, 50, 400])), str(scaling)


def measure(runs):
    """The shares of mistakes that are among the findings, and that come first."""
    among, first = [], []
    printers = itertools.cycle(PRINTERS)
    for x, y, alpha, steps, scaling in runs:
        seen = standardised(x) if scaling == "zscore" else x
        right = loop(seen, y, alpha, steps)
        for printer in PRINTERS:
            assert names(x, y, printer(right), alpha, steps, scaling)[0] == "correct"
        for (name, student), printer in zip(STUDENTS, printers, strict=False):
            found = names(x, y, printer(student(seen, y, alpha, steps)), alpha, steps, scaling)
            among.append(name in found)
            first.append(found[:1] == [name])
    print(f"{len(among)} mistakes: {np.mean(among):.1%} found, {np.mean(first):.1%} first")
    return np.mean(among), np.mean(first)


def test_the_true_cause_is_found_on_seeded_tables():
    among, first = measure(seeded_runs(40, seed=1))
    assert among >= 0.95
    assert first >= 0.75  # the rest end where a likelier cause, or right code, ends too


def test_the_true_cause_is_found_on_the_course_files(reference):
    one, two = (np.loadtxt(reference / f"course/ex1data{i}.txt", delimiter=",") for i in (1, 2))
    settings = [
        (one, 0.01, 1500, "none"),
        (one, 0.01, 2, "none"),
        (one, 0.03, 100, "none"),
        (two, 0.01, 400, "zscore"),
        (two, 0.1, 50, "zscore"),
        (two, 0.01, 400, "none"),
        (two, 1e-7, 400, "none"),
    ]
    assert measure((t[:, :-1], t[:, -1], *rest) for t, *rest in settings)[0] >= 0.95
    x, y = one.T
    assert names(x, y, (-3.6361, 1.1670), 0.01, 1500) == ["sequential"]
    assert names(x, y, "-3.6303 1.1664", 0.01, 1500, cost="32.07") == ["correct", "cost-correct"]


def test_a_random_theta_is_given_no_cause():
    random = np.random.default_rng(2)
    for x, y, alpha, steps, scaling in seeded_runs(60, seed=2):
        for printer in PRINTERS:
            theta = random.normal(size=x.shape[1] + 1) * 10 ** random.uniform(-1, 3)
            assert diagnose(x, y, printer(theta), alpha, steps, scaling) == []


@pytest.mark.parametrize(
    ("alpha", "steps", "word"),
    [(0.001, 50, "slow"), (0.03, 5000, "converged"), (1, 400, "diverges")],
)
def test_a_right_run_says_how_it_went(alpha, steps, word):
    first, *hidden = diagnose(X, Y, str(loop(X, Y, alpha, steps)), alpha, steps)
    assert first.name == "correct" and word in first.message
    assert ("one or two steps" in first.message) == bool(hidden) == (word != "slow")
    assert all(finding.message.startswith("Not ruled out") for finding in hidden)


def test_right_runs_in_other_forms():
    theta = loop(X, Y, 0.01, 200)
    assert names(np.c_[np.ones(20), X], Y, theta, 0.01, 200) == ["correct"]
    for decimals in range(6):
        assert names(X, Y, theta.round(decimals), 0.01, 200)[0] == "correct"

    design, single = np.c_[np.ones(20), X].astype(np.float32), np.float32([1, -2])
    for _ in range(200):
        single -= np.float32(0.01) * design.T @ (design @ single - Y.astype(np.float32)) / 20
    assert names(X, Y, str(single), 0.01, 200, start=[1, -2]) == ["correct"]

    b, w = loop(standardised(X, 1), Y, 0.1, 20)
    own_units = [b - w * X.mean() / X.std(ddof=1), w / X.std(ddof=1)]
    assert names(X, Y, own_units, 0.1, 20, "zscore", ddof=1)[0] == "correct"


def test_a_billion_steps():
    best = np.polyfit(X[:, 0], Y, 1)[::-1]
    assert names(X, Y, best.round(4), 0.001, 10**9)[0] == "correct"
    stuck = loop(X, Y, 0.01, 100, "integers")
    assert names(X, Y, stuck, 0.01, 10**9) == ["integer-theta"]
    with pytest.raises(DataError, match="1,000,000,000"):
        diagnose(X, Y, best, 0.001, 10**9 + 1)


@pytest.mark.parametrize(
    ("text", "values", "unit"),
    [
        ("array([[-3.63],\n [ 1.17]], dtype=float32)", [-3.63, 1.17], 0.01),
        ("(np.float64(-3.63), np.float64(1.17))", [-3.63, 1.17], 0.01),
        ("theta =\n\n  -3.6303\n   1.1670\n", [-3.6303, 1.167], 1e-4),
        ("theta =\n 1.0e+05 *\n\n 3.4041\n -0.0665", [340410, -6650], 10),
        ("theta[0] = -3.6, theta_1: 1.2", [-3.6, 1.2], 0.1),
        ("θ₀＝−3.6，θ₁＝1.2", [-3.6, 1.2], 0.1),
        ("after 1500 iterations w: [1.17], b: -3.63", [-3.63, 1.17], 0.01),
        ("(w,b) found: (1.17,-3.63)", [-3.63, 1.17], 0.01),
        ("-3,63; 1,17", [-3.63, 1.17], 0.01),
        ("3,4", [3, 4], 1),
        ("[nan -Inf]", [np.nan, -np.inf], 0),
    ],
)
def test_printed_forms(text, values, unit):
    printed = read(text, "θ", 2)
    np.testing.assert_array_equal(printed.values, values)
    np.testing.assert_allclose(printed.rounding, unit / 2)


@pytest.mark.parametrize(
    ("theta", "cause"),
    [("oops", "no number"), ([1, 2, 3], "found 3"), (["a", "b"], "only numbers")],
)
def test_a_theta_that_cannot_be_read(theta, cause):
    with pytest.raises(DataError, match=cause):
        diagnose(X, Y, theta, 0.01, 10)


def shown_programs():
    for key, listing in [*listings.IN_DESCENT.items(), *listings.SCALED.items()][::-1]:
        if key != "none":
            yield key, listing


def is_found(key, printed):
    found = diagnose(X, Y, printed, 0.001, 6)
    return any(key in (finding.name, finding.suspect.form) for finding in found)


def test_the_numpy_shown_makes_its_mistake():
    for key, (change, _octave) in shown_programs():
        assert listings.NUMPY.count(change.right) == 1
        printed = []
        given = {"np": np, "data": np.c_[X, Y], "m": 20, "alpha": 0.001, "steps": 6}
        exec(listings.NUMPY.replace(*change), given | {"print": printed.append})
        assert is_found(key, str(printed[0])), key


@pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")
def test_the_octave_shown_makes_its_mistake(tmp_path):
    np.savetxt(tmp_path / "data.txt", np.c_[X, Y])
    setup = "data = load('data.txt'); m = 20; alpha = 0.001; steps = 6; disp('#');"
    programs = {key: listings.OCTAVE.replace(*each.octave) for key, each in shown_programs()}
    programs["widened"] = programs["widened"].replace("disp(theta)", "disp(theta'(:))")
    script = "\n".join(f"{setup}\n{program}" for program in programs.values())
    (tmp_path / "mistakes.m").write_text(script, "utf-8")
    ran = subprocess.run(
        ["octave", "-q", "mistakes.m"], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    for key, printed in zip(programs, ran.stdout.split("#")[1:], strict=True):
        assert is_found(key, printed), key


@pytest.mark.parametrize("name", listings.IN_FORMULAS)
def test_slips_in_j_and_in_a_prediction(name):
    design, theta = np.c_[np.ones(20), standardised(X)], loop(standardised(X), Y, 0.1, 20)
    known = {"np": np, "X": design, "y": Y, "m": 20, "theta": theta, "errors": design @ theta - Y}
    known |= {"new": np.array([7.0]), "mu": X.mean(), "s": X.std()}
    about = name.partition("-")[0]
    for line, expected in zip(
        listings.IN_FORMULAS[name].numpy, [f"{about}-correct", name], strict=True
    ):
        value = f"{eval(line.partition('=')[2], known):.5g}"
        found = diagnose(X, Y, theta.round(3), 0.1, 20, "zscore", at=[7], **{about: value})
        assert [finding.name for finding in found if finding.about == about] == [expected]
    found = names(X, Y, theta, 0.1, 20, "zscore", at=[7], **{about: 0.12345})
    assert found[-1] == f"{about}-differs"
