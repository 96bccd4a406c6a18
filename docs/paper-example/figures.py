"""Makes the three figures of paper.tex, each with its LaTeX block, in the current folder."""

from reliable_core import Scenario, save_figure, sweep

own = Scenario(target="clip(0.5 + (2*x1 - x2^2) / 1.2)", samples=20_000)
line = Scenario(dim=1, target="ramp")
rows = sweep(Scenario(task="sandwich", target="ramp"), {"tau": [0, 0.01, 0.02, 0.04], "degree": [4, 8]}, trials=5)

for kind in ("pdf", "tex"):
    save_figure(own, f"three-tasks.{kind}", "figure-1", width=6.45, height=2.3, font="cm")
    save_figure(line, f"needed.{kind}", "samples-needed", width=3.15, height=2.5, font="cm")
    save_figure(
        rows,
        f"abstention.{kind}",
        show="abstain",
        width=3.15,
        height=2.2,
        font="cm",
        xlabel=r"tolerance $\tau_+ = \tau_-$",
        ylabel=r"$\Pr[h(x) = {?}]$",
        ylim=(0, 0.4),
        math=True,
    )
