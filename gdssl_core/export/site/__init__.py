"""The course as static files that need no server: a whole site, or one scene as one page."""
