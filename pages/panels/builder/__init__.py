"""The builder of lectures: a small slide editor, whose document is a lesson file."""
