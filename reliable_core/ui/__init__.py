"""The Streamlit controls and panels that the pages share. docs/architecture.md shows how a page uses them."""
