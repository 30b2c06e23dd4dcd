"""One short file for each page. A page arranges `views`, and both are made of `parts`."""
