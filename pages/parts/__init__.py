"""What every page and view is made of: the visitor's state, controls, text and the frame."""
