"""What the board and the case file show, as data. Pure; `templates/board` lays it out."""
