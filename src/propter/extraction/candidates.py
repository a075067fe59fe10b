"""Which pairs of a window's events are scored."""

import numpy as np

from propter.extraction.windows import Indices


def candidate_pairs(sentence_of_event: Indices, *, repeated: int, reach: int) -> Indices:
    """Pairs at most `reach` sentences apart, earlier event first, as rows of two event indices.

    A pair that lies wholly in the `repeated` first sentences belongs to the window before.
    """
    first, second = np.triu_indices(len(sentence_of_event), 1)
    later = sentence_of_event[second]
    kept = (later >= repeated) & (later - sentence_of_event[first] <= reach)
    return np.stack([first[kept], second[kept]], axis=1).astype(np.int64)
