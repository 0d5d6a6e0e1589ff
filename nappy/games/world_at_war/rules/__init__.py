"""A World at War: what each op costs, and what it does to attrition and full offensives on each front."""
