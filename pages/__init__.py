"""One file per page. Each can be imported for its views, and runs `main` as a page."""
