"""The screen of Axis & Allies Europe with American neutrality."""
