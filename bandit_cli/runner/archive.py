"""Writes the file of `np.savez`, without the copy that it makes of each array."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy


def write_arrays(path: Path, arrays: dict[str, Any]) -> list[int]:
    """Returns each array's checksum."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, values in arrays.items():
            array = np.asarray(values, order="C")
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                member.write(array.reshape(-1).view(np.uint8).data)
        return [member.CRC for member in archive.infolist()]
