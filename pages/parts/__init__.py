"""Streamlit glue that the pages share."""
