"""Names for the NumPy arrays that are passed about most."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Pixels = NDArray[np.uint8]  # rows from the top, columns, and any channels
