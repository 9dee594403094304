"""The land round a course that names a place. It is loaded only for such a course."""
