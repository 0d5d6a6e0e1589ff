"""An open game, without Qt: its lock, its queue of orders, its autosave and its subscribers."""
