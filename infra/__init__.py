"""The CDK stacks: a construct for each concern."""
