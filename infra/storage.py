"""The table, the bucket and the signing key. All three outlive the stack."""

from aws_cdk import Duration, RemovalPolicy
from aws_cdk import aws_dynamodb as dynamodb
from aws_cdk import aws_kms as kms
from aws_cdk import aws_s3 as s3
from constructs import Construct

from counterfoil.adapters.aws.table import PARTITION_KEY, SORT_KEY, TTL_ATTRIBUTE
from infra.nag import accept
from infra.settings import Deployment

UPLOADS = "uploads/"


class Storage(Construct):
    def __init__(self, scope: Construct, deployment: Deployment) -> None:
        super().__init__(scope, "Storage")
        self.table = self._table(deployment.product.restored_table, deployment.stack.restored_stream)
        self.bucket = s3.Bucket(
            self,
            "Bucket",
            versioned=False,  # erased text would live on in old versions
            encryption=s3.BucketEncryption.S3_MANAGED,
            block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
            enforce_ssl=True,
            lifecycle_rules=[s3.LifecycleRule(prefix=UPLOADS, expiration=Duration.days(1))],
            # A presigned URL is its own credential, so the page that uses it may be on any origin.
            cors=[s3.CorsRule(allowed_methods=[s3.HttpMethods.PUT], allowed_origins=["*"], allowed_headers=["*"])],
            removal_policy=RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
        )
        self.key = kms.Key(
            self,
            "SigningKey",
            description="Signs the checkpoints of Counterfoil's receipt logs",
            key_spec=kms.KeySpec.ECC_NIST_EDWARDS25519,
            key_usage=kms.KeyUsage.SIGN_VERIFY,
            removal_policy=RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
        )
        accept(self.bucket, "S1", "Only the stack's functions read it, and receipts record who asked them to.")

    def _table(self, restored: str | None, stream: str | None) -> dynamodb.ITable:
        if restored:
            if stream is None:
                raise ValueError("COUNTERFOIL_RESTORED_TABLE needs `make deploy`, which prepares that table")
            return dynamodb.Table.from_table_attributes(self, "Restored", table_name=restored, table_stream_arn=stream)
        return dynamodb.Table(
            self,
            "Table",
            partition_key=dynamodb.Attribute(name=PARTITION_KEY, type=dynamodb.AttributeType.STRING),
            sort_key=dynamodb.Attribute(name=SORT_KEY, type=dynamodb.AttributeType.STRING),
            billing_mode=dynamodb.BillingMode.PAY_PER_REQUEST,
            time_to_live_attribute=TTL_ATTRIBUTE,
            stream=dynamodb.StreamViewType.KEYS_ONLY,  # with images, erased text would live on in it for a day
            point_in_time_recovery_specification=dynamodb.PointInTimeRecoverySpecification(
                point_in_time_recovery_enabled=True
            ),
            deletion_protection=True,
            removal_policy=RemovalPolicy.RETAIN,  # a failed first deploy could not delete it, and would not roll back
        )
