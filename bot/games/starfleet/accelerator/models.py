"""The six Accelerators and their figures."""

from dataclasses import dataclass, replace
from fractions import Fraction


@dataclass(frozen=True)
class Model:
    size: str  # HNA, MNA or LNA
    rate: int  # FRJD1.21
    capacity: int  # FRJD1.21
    holding: Fraction  # FRJD1.221
    most_overload: int  # FRJD1.51
    overheat_cost: Fraction  # FRJD1.622
    turn_mode: int  # FRJD1.322
    small_target_ecm: tuple[int, int, int]  # size classes 5, 6 and 7 (FRJD1.333)
    boxes: int = 1  # FRJD1.11
    x_technology: bool = False

    @property
    def name(self) -> str:
        return f"X-{self.size}" if self.x_technology else self.size


HNA = Model("HNA", 4, 12, Fraction(2), 3, Fraction(2), 5, (8, 12, 16), boxes=2)
MNA = Model("MNA", 3, 6, Fraction(1), 2, Fraction(1), 4, (4, 8, 12))
LNA = Model("LNA", 2, 3, Fraction(1, 2), 1, Fraction(1, 2), 3, (0, 4, 8))
X_HNA = replace(HNA, rate=5, capacity=16, x_technology=True)  # XFRJD1.111
X_MNA = replace(MNA, rate=4, capacity=8, x_technology=True)  # XFRJD1.112
X_LNA = replace(LNA, rate=3, capacity=4, x_technology=True)  # XFRJD1.113

MODELS = {model.name: model for model in (HNA, MNA, LNA, X_HNA, X_MNA, X_LNA)}
