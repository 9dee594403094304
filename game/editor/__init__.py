"""Editing a course, with no drawing: edits, undo, the maker's gestures, the file and the proof."""
