"""How GDSSLCV decides, from the given labels alone, how far to trust a teacher."""
