"""Lines of communication, traced on the road graph."""
