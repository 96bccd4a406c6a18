"""One folder a lesson. docs/architecture.md says what a folder holds, and order.py lists them."""
