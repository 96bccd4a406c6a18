"""The named pictures, one module a lesson. `figures.catalogue` finds them."""
