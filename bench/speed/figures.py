"""One measured figure, and the table that they are printed in."""

from dataclasses import dataclass

from rich import box
from rich.table import Table


@dataclass(frozen=True)
class Figure:
    key: str  # its name in the JSON line
    measure: str
    value: float
    unit: str
    must: float | None = None
    aim: float | None = None
    more_is_better: bool = False

    def meets(self, target: float) -> bool:
        return self.value >= target if self.more_is_better else self.value <= target

    @property
    def verdict(self) -> str:
        if self.must is None:
            return ""
        if not self.meets(self.must):
            return "NOT MET"
        if self.aim is None:
            return "met"
        return "both met" if self.meets(self.aim) else "must met, aim not"


def tabulate(figures: list[Figure]) -> Table:
    table = Table("measure", "figure", "must", "aim", "met", box=box.MARKDOWN)
    for figure in figures:
        amounts = (_amount(it, figure.unit) for it in (figure.value, figure.must, figure.aim))
        table.add_row(figure.measure, *amounts, figure.verdict)
    return table


def _amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"
