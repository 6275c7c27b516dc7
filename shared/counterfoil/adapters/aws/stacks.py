"""Finds a deployed stack from its CloudFormation outputs, for the operator's commands."""

import json
from functools import cached_property

from boto3 import Session
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from counterfoil.adapters.aws.backend import AwsBackend
from counterfoil.adapters.aws.outages import outage_as
from counterfoil.adapters.aws.settings import AwsSettings, settings_from
from counterfoil.domain.errors import NotFound, Unavailable


class DeployedStack:
    """A finished deployment. Raises `NotFound` if there is none of this name."""

    def __init__(self, name: str, session: Session | None = None) -> None:
        self.name = name
        try:
            self.session = session or Session()
            [stack] = self.session.client("cloudformation").describe_stacks(StackName=name)["Stacks"]
        except (BotoCoreError, ClientError) as error:
            if "does not exist" in str(error):
                message = f"There is no stack {name} in {self.session.region_name}. Check AWS_REGION and AWS_PROFILE."
                raise NotFound("no_such_stack", message) from None
            raise Unavailable("aws_unavailable", f"The stack {name} could not be read: {error}") from None
        self.outputs = {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", [])}
        if "Settings" not in self.outputs:
            message = f"The stack {name} ({stack['StackStatus']}) is not a finished Counterfoil deployment."
            raise NotFound("no_such_stack", message)

    @cached_property
    def variables(self) -> dict[str, str]:
        """The `COUNTERFOIL_*` variables that its Lambdas have."""
        return dict(json.loads(self.outputs["Settings"]))

    @cached_property
    def backend(self) -> AwsBackend:
        return AwsBackend(settings_from(AwsSettings, self.variables), self.session)

    def operate(self, operation: str) -> None:
        """Run one of the operations in `functions/operations.py`, under the stack's own role."""
        client = self.session.client("lambda", config=Config(read_timeout=120))
        with outage_as("aws_unavailable", "Lambda"):
            response = client.invoke(
                FunctionName=self.outputs["Operations"], Payload=json.dumps({"operation": operation})
            )
            result = json.load(response["Payload"])
        if response.get("FunctionError"):
            message = f"The Operations function failed ({result.get('errorType')}). See {self.outputs['LogGroup']}."
            raise Unavailable("operation_failed", message)
        if result:
            raise Unavailable(result["code"], result["message"])
