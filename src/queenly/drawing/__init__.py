"""Pictures of boards, worksheets, a page to play on, and a search as a tree, a GIF or a page."""
