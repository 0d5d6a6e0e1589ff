"""American neutrality, for Axis & Allies Europe."""
