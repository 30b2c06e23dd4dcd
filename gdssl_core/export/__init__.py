"""A scene as files that need no server."""
