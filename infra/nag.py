"""Helpers that record, with a reason, where the stacks depart from cdk-nag's AWS Solutions rules."""

from typing import cast

from aws_cdk import Acknowledgment, CfnElement, Stack, Validations
from constructs import IConstruct


def accept(construct: IConstruct, rule: str, reason: str) -> None:
    """Suppress a rule for this construct."""
    Validations.of(construct).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))


def accept_wildcard(construct: IConstruct, resource: str, reason: str) -> None:
    """Suppress the finding for a wildcard in an IAM policy. `resource` is as cdk-nag prints it."""
    accept(construct, f"IAM5[Resource::{resource}]", reason)


def arn_of(construct: IConstruct) -> str:
    """Return a construct's ARN as cdk-nag prints it."""
    return f"<{Stack.of(construct).get_logical_id(cast(CfnElement, construct.node.default_child))}.Arn>"
