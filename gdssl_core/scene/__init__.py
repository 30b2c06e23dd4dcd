"""A scene is one data set under one choice of settings, which is what a link describes."""

from gdssl_core.scene.cached_pipeline import Scene

__all__ = ["Scene"]
