"""A share with its 95% Wilson interval."""

import math

Z = 1.96


def share(count, total):
    middle = (count + Z**2 / 2) / (total + Z**2)
    spread = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return f"{count / total:.1%} [{100 * max(middle - spread, 0):.0f}, {100 * (middle + spread):.0f}]"
