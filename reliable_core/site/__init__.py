"""The course as a static site. `publish.py` builds it, and `browser.py` is where its Python starts."""
