"""Why a model scored one pair as it did."""
