"""The level editor, apart from its drawing: edits, undo, mouse gestures, the open file and its validation."""
