"""What a campaign reports."""

from collections import Counter
from dataclasses import dataclass, field

_FAULTS_SHOWN = 40


@dataclass
class Outcome:
    figures: dict = field(default_factory=dict)
    faults: Counter = field(default_factory=Counter)

    def expect(self, holds, fault):
        """A campaign goes on after a fault, so that one run shows them all. It says so at once, too."""
        if not holds:
            if fault not in self.faults:
                print(f"  ! {fault}", flush=True)
            self.faults[fault] += 1
        return bool(holds)

    def __str__(self):
        lines = [f"  {name}: {value}" for name, value in self.figures.items()]
        lines.append(f"  faults: {self.faults.total()}")
        lines += [f"    {times} x {fault}" for fault, times in self.faults.most_common(_FAULTS_SHOWN)]
        return "\n".join(lines)
