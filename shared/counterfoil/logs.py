"""The one logger. Give it ids, never content or secrets."""

import sys

from aws_lambda_powertools import Logger

logger = Logger(service="counterfoil", stream=sys.stderr, utc=True)
