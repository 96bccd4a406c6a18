"""Section 2.2: learning a DNF with almost no false positives, one term a round."""

import streamlit as st

from reliable_core.experiments.decoy import Decoy, decoy_of
from reliable_core.experiments.rounds import kept, reached, rounds_of, rules_after
from reliable_core.figures.cube import words_of
from reliable_core.figures.lessons.rules import LINE, ROUND
from reliable_core.figures.lessons.spectrum import LEVEL
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.lessons.arriving import arriving
from reliable_core.ui.lessons.rule_list import parts_of, rule_list
from reliable_core.ui.lessons.rules_beyond import EPSILONS, disc, printed, round_slider, search, why
from reliable_core.ui.lessons.rules_loop import listing, player
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame

HEIGHT = 450


def rules(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        round_place = st.container()
        if not page.presenting:
            page.slider("epsilon", EPSILONS)
    with picture:
        if (report := arriving(page, page.scenario)) is None:
            return
        page.picture("rules", height=HEIGHT, round=page["round"])
    with round_place:
        number = round_slider(page, kept(report))
    if page.presenting:
        return

    spam = page["target"] == "spam"
    so_far, final = (parts_of(rules_after(report, i)) for i in (number, kept(report)))
    with side:
        st.markdown(
            f"Each cell is a kind of {'email' if spam else 'point'}. Each round adds one rule, and together they may "
            "err by the slack **ε**. Point at a rule to light its cells."
        )
        heading = f"{'Call it spam' if spam else 'Say +'} if any of these holds:"
        rule_list(heading, so_far, words_of(page.scenario), [rule for rule in final if rule not in so_far])
        page.verdict(report)
        st.caption("false₊ is Pr[says + and the label is −], and false₋ the reverse. The verdict is on the last round.")


def loop(page: Lesson) -> None:
    picture, side = page.columns()
    with picture:
        if (report := arriving(page, page.scenario)) is None:
            return
    rounds = rounds_of(report)
    number = 1 if page["round"] == "all" else max(reached(page["round"], len(rounds)), 1)
    this = rounds[number - 1]
    with side:
        page.slider("round", range(1, len(rounds) + 1), show=lambda i: f"{i} of {len(rounds)}", value=number)
        player(page, number, len(rounds))
    with picture:
        page.picture("round", height=HEIGHT - 25, round=number, line=page["line"])
    if page.presenting:
        return
    with side:
        listing(report.scenario, this, page["line"])
        H = this.after if page["line"] == "join" else this.before
        rule_list("H, the rules so far:", parts_of(H), words_of(page.scenario))


def proof(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        round_place = st.container()
        if not page.presenting:
            page.slider("terms", range(1, 13))
            page.slider("epsilon", EPSILONS)
    with picture:
        if (report := arriving(page, page.scenario)) is None:
            return
        page.picture("rules-proof", height=HEIGHT - 25, round=page["round"])
    with round_place:
        round_slider(page, rounds_of(report)[0].limit)
    if page.presenting:
        return
    with side:
        st.markdown(
            "The **gap** dᵢ is how much less we cover than the yardstick, the best s terms with no false "
            "positives.\n\n"
            "**Lemma 5.** One of those terms holds 1/s of the gap, and our pick covers nearly as much. So the gap "
            "shrinks like (1 − 1/s)ⁱ.\n\n"
            "**Lemma 6.** Cover as much with few false positives, and you miss hardly more."
        )
        page.verdict(report)


def decoy(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        page.slider("epsilon", EPSILONS)
    with picture:
        if (report := arriving(page, page.scenario)) is None:
            return
        page.picture("decoy", height=HEIGHT)
    if page.presenting:
        return
    found = page.compute(decoy_of, report.scenario)
    with side:
        if found is None:
            st.markdown(
                "A **decoy** is a term that is usually right, but not always. Nothing of the kind tempts the learner "
                "here. Try “Spam” or “Decoy” in the gallery."
            )
        else:
            rule_list("The most tempting term:", [found.term], words_of(page.scenario), tone="accent")
            readouts.numbers(
                Number("it offers", f"{found.odds:,.1f}", "catches for each false alarm"),
                Number("a round demands", f"{found.price:,.0f}", "catches for each false alarm"),
            )
            st.markdown(_fate(found, page["epsilon"]))
        page.verdict(report)


def _fate(found: Decoy, epsilon: float) -> str:
    cost = f"{found.false_alarms:.3f} to false₊, {'over' if found.false_alarms > epsilon else 'within'} ε"
    if found.taken:
        return f"**Taken.** It is so nearly pure that it adds only {cost}. Lower ε to raise the price."
    if found.odds >= found.price:
        return f"**Left out**, though it meets the price: the learner stopped without it. It would add {cost}."
    return (
        f"**Refused.** A learner that only counts errors would take it, for {found.catches:.0%} more points caught. "
        f"But it adds {found.false_alarms:.3f} to false₊. The rounds must share ε, so each may spend only "
        f"{found.slack:.2g}, and false alarms are dear."
    )


lesson(
    Frame(
        "rules",
        fixed={"task": "positive"},
        domains=("cube",),
        options=(ROUND, LINE, LEVEL),
        for_formulas={"terms": 4},
    ),
    {
        "rules": ("Rules", rules),
        "loop": ("The loop", loop),
        "proof": ("The proof", proof),
        "decoy": ("The decoy", decoy),
        "search": ("64 bits", search),
        "printed": ("As printed", printed),
        "why": ("Why it matters", why),
        "disc": ("On the disc", disc),
    },
    main=("epsilon",),
)
