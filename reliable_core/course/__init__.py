"""What a lesson is made of, as data. Nothing here lays a page out, or imports Streamlit."""
