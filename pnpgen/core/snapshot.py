"""Cache keys that are made from whole values, so that no part of a value can be forgotten."""

import hashlib
import io
import pickle


def snapshot(value: object) -> bytes:
    """Digest all that a value holds, down to its types and the lines that it was written on.

    The value must pickle and have no cycles. A digest is only good within one process.
    """
    file = io.BytesIO()
    pickler = pickle.Pickler(file)
    pickler.fast = True  # otherwise the bytes would depend on which equal parts are one object
    pickler.dump(value)
    return hashlib.sha256(file.getvalue()).digest()
