"""A throwaway stack that leans on each of the launcher's patches."""

import aws_cdk as cdk
from aws_cdk import aws_apigateway as gateway
from aws_cdk import aws_dynamodb as dynamodb
from aws_cdk import aws_lambda as lambdas
from aws_cdk import aws_lambda_event_sources as sources
from aws_cdk import aws_stepfunctions as states
from aws_cdk import aws_stepfunctions_tasks as tasks

app = cdk.App()
stack = cdk.Stack(app, "Probe")
function = lambdas.Function(
    stack,
    "Function",
    runtime=lambdas.Runtime.PYTHON_3_13,
    handler="handlers.handle",
    code=lambdas.Code.from_asset("code"),
    layers=[lambdas.LayerVersion(stack, "Layer", code=lambdas.Code.from_asset("layer"))],
)

uri = f"arn:aws:apigateway:{stack.region}:lambda:path/2015-03-31/functions/{function.function_arn}/invocations"
operation = {"x-amazon-apigateway-integration": {"type": "aws_proxy", "httpMethod": "POST", "uri": uri}}
not_found = {"statusCode": "404", "responseTemplates": {"application/json": '{"code": "route_not_found"}'}}
definition = {
    "openapi": "3.0.1",
    "info": {"title": "Probe", "version": "1"},
    "paths": {"/things/{id}": {"get": operation}, "/any/{proxy+}": {"x-amazon-apigateway-any-method": operation}},
    "x-amazon-apigateway-binary-media-types": ["*/*"],
    "x-amazon-apigateway-gateway-responses": {"MISSING_AUTHENTICATION_TOKEN": not_found},
}
api = gateway.SpecRestApi(stack, "Api", api_definition=gateway.ApiDefinition.from_inline(definition))

key = dynamodb.Attribute(name="pk", type=dynamodb.AttributeType.STRING)
table = dynamodb.Table(stack, "Table", partition_key=key, stream=dynamodb.StreamViewType.KEYS_ONLY)
jobs_only = {"dynamodb": {"Keys": {"pk": {"S": lambdas.FilterRule.begins_with("job")}}}}
function.add_event_source(
    sources.DynamoEventSource(
        table,
        starting_position=lambdas.StartingPosition.TRIM_HORIZON,
        filters=[lambdas.FilterCriteria.filter(jobs_only)],
        report_batch_item_failures=True,
    )
)

task = tasks.LambdaInvoke(stack, "Raise", lambda_function=function)
task.add_catch(states.Pass(stack, "Caught"), errors=["Flaky"])
machine = states.StateMachine(stack, "Machine", definition_body=states.DefinitionBody.from_chainable(task))

outputs = {
    "ApiId": api.rest_api_id,
    "TableName": table.table_name,
    "MachineArn": machine.state_machine_arn,
    "FunctionName": function.function_name,
}
for name, value in outputs.items():
    cdk.CfnOutput(stack, name, value=value)
app.synth()
