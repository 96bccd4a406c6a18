"""These seeded tables have noisy labels, each with another kind of truth. The columns `noise…` tell nothing."""

import numpy as np
import pandas as pd
from scipy.special import expit


def labelled(rng, columns, chance):
    """Return the table with six columns of noise, and last a label that is drawn with this chance."""
    rows = len(chance)
    noise = {
        "noise_normal": rng.normal(size=rows).round(2),
        "noise_skewed": rng.lognormal(size=rows).round(2),
        "noise_count": rng.poisson(3, rows),
        "noise_flag": rng.choice(["on", "off"], rows),
        "noise_three": rng.choice(list("abc"), rows),
        "noise_six": rng.choice(list("uvwxyz"), rows),
    }
    return pd.DataFrame(columns | noise | {"label": np.where(rng.random(rows) < chance, "yes", "no")})


def boxes(rng, rows=3000):
    """Three rules hold with chances of 85%, 70% and 55%, and the other rows are positive with a chance of 10%."""
    heat, load, hours = rng.normal(60, 12, rows).round(1), rng.uniform(0, 100, rows).round(), rng.gamma(2, 400, rows)
    maker, shift = rng.choice(list("ABCD"), rows), rng.choice(["day", "night"], rows, p=[0.65, 0.35])
    rules = [(heat > 68) & (load > 55), (maker == "C") & (hours > 800), (shift == "night") & (load <= 30)]
    columns = {"heat": heat, "load": load, "hours": hours.round(), "maker": maker, "shift": shift}
    return labelled(rng, columns, np.select(rules, [0.85, 0.7, 0.55], 0.1))


def slope(rng, rows=5000):
    """The log-odds are a sum of the effects of five columns, so no list of rules is the truth."""
    plan = rng.choice(["monthly", "yearly", "biennial"], rows, p=[0.55, 0.25, 0.2])
    months = np.minimum(rng.exponential(np.where(plan == "monthly", 18, 40)), 72).round()
    bill, calls = rng.uniform(20, 120, rows).round(2), rng.poisson(1.5, rows)
    pays = rng.choice(["card", "cheque", "transfer", "cash"], rows)
    odds = -2.9 + 1.2 * (plan == "monthly") - 0.03 * months + 0.016 * bill + 0.3 * calls + 0.6 * (pays == "cheque")
    return labelled(rng, {"plan": plan, "months": months, "bill": bill, "calls": calls, "pays": pays}, expit(odds))


def bends(rng, rows=2000):
    """The risk is high at both ends of one column, and another acts in opposite ways in two wards. It has gaps."""
    salt, dose, age = rng.normal(size=rows), rng.normal(size=rows), rng.integers(18, 90, rows)
    ward = rng.choice(["north", "south", "east", "west", "centre"], rows)
    odds = -2 + 0.7 * salt**2 + 1.5 * dose * ((ward == "north") * 1.0 - (ward == "south")) + 0.015 * (age - 50)
    dose = np.where(rng.random(rows) < 0.1, np.nan, 50 + 10 * dose)
    columns = {"salt": (140 + 4 * salt).round(1), "dose": dose.round(1), "age": age, "ward": ward}
    return labelled(rng, columns, expit(odds))


NOISY = {"noisy boxes": (boxes, 0.05), "noisy slope": (slope, 0.05), "noisy bends": (bends, 0.08)}  # with tolerances
