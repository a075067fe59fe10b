"""The methods of CF-ECI and KADE, which take events as given and classify one pair at a time."""
