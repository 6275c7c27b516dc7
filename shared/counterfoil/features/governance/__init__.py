"""Keep people in charge: write rules, approvals, redaction settings and the pause switch."""
