"""The CDK app. docs/guides/deploy-to-aws.md lists its settings."""

from aws_cdk import App

from infra.settings import read_deployment
from infra.stacks import add_stacks

app = App()
add_stacks(app, read_deployment())
app.synth()
