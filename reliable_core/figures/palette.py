"""The colours behind the inks. Orange and blue stay apart under every common kind of colour blindness."""

from reliable_core.figures.scene import Ink

Palette = dict[Ink, tuple[int, int, int]]

# The page swaps "ink" and "paper" for their opposites in the dark theme; the others suit both themes.
COLOUR: Palette = {
    "ink": (28, 35, 51),
    "paper": (255, 255, 255),
    "muted": (128, 135, 150),
    "positive": (226, 104, 14),
    "negative": (36, 120, 208),
    "good": (16, 148, 108),
    "bad": (214, 48, 84),
    "accent": (136, 96, 224),
}
