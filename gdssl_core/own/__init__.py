"""Users' own data: from the bytes of a file to a data set."""
