"""The screen that every game on an area map builds on."""
