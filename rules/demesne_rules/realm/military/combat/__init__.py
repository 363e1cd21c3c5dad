"""One procedure for every fight: armies, monsters, rebels and garrisons."""
