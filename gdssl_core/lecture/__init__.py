"""The lecture, page by page: what each one computes, and its presets."""
