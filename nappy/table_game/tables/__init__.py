"""Joined tables: forces in transit, arrivals, and each table's own pace."""
