"""Common-sense facts about events, from ConceptNet (Speer, Chin and Havasi, 2017)."""
