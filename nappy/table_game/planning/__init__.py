"""The chain planner: where depots should go, and which train takes each there."""
