"""Where the stacks depart from cdk-nag's AWS Solutions rules, each with its reason."""

from typing import cast

from aws_cdk import Acknowledgment, CfnElement, Stack, Validations
from constructs import IConstruct


def accept(construct: IConstruct, rule: str, reason: str) -> None:
    Validations.of(construct).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))


def accept_wildcard(construct: IConstruct, resource: str, reason: str) -> None:
    """`resource` is as cdk-nag prints it."""
    accept(construct, f"IAM5[Resource::{resource}]", reason)


def arn_of(construct: IConstruct) -> str:
    return f"<{Stack.of(construct).get_logical_id(cast(CfnElement, construct.node.default_child))}.Arn>"
