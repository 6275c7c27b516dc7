"""Opening a receipt's commitments: showing the salt, and the values that were committed to."""

import hashlib

from pydantic import BaseModel, Field

from counterfoil.receipts.records import commitments

SALT_PATTERN = r"^([0-9a-fA-F]{2})+$"


class Opening(BaseModel):
    """Leave out any value that you do not want to show."""

    salt: str = Field(pattern=SALT_PATTERN)
    values: dict[str, str] = Field(min_length=1, description="By the name of the commitment that each opens.")

    def mismatches(self, committed: object) -> list[str]:
        """The names of the values that are not what a receipt's `commitments` hold."""
        values = dict(self.values)
        if "content" in values:
            # A text is committed to through its hash.
            values["content"] = hashlib.sha256(values["content"].encode()).hexdigest()
        held = committed if isinstance(committed, dict) else {}
        return [name for name, made in commitments(self.salt, **values).items() if held.get(name) != made]
