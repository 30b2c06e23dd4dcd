"""The paper's equations, one short function each, and the pipeline that joins them."""
