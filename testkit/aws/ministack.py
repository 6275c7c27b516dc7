"""ministack, an emulator of AWS, with TLS and with IAM enforced."""

import os
import ssl
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import boto3
import httpx
from botocore.config import Config

from testkit.aws.certificate import write_certificate
from testkit.processes import LOOPBACK, free_port, serving
from testkit.tools import installed, run, tool

VERSION = "1.5.33"
ACCOUNT = "000000000000"
REGION = "us-east-1"
ROOT_KEY = "test"


@dataclass(frozen=True)
class Ministack:
    port: int
    certificate: Path
    log: Path
    """The emulator's own output. What Lambdas print is in CloudWatch Logs."""

    @property
    def url(self) -> str:
        return f"https://{LOOPBACK}:{self.port}"

    @property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.certificate)

    @property
    def environment(self) -> dict[str, str]:
        """What points boto3 and the CDK CLI at the emulator, as its account's root, and at nothing else."""
        return {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ENDPOINT_URL_S3": self.url,
            "AWS_ACCESS_KEY_ID": ROOT_KEY,
            "AWS_SECRET_ACCESS_KEY": ROOT_KEY,
            "AWS_REGION": REGION,
            "AWS_DEFAULT_REGION": REGION,
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CA_BUNDLE": str(self.certificate),
            "NODE_EXTRA_CA_CERTS": str(self.certificate),
            "CDK_S3_FORCE_PATH_STYLE": "true",
        }

    def client(self, service: str, config: Config | None = None) -> Any:
        return self._session.client(service, config=config)

    @cached_property
    def _session(self) -> boto3.Session:
        """A new session reads each service's model again."""
        return self.session()

    def session(self) -> boto3.Session:
        """One whose every client reaches the emulator."""
        session = boto3.Session(ROOT_KEY, ROOT_KEY, region_name=REGION)
        session.client = partial(session.client, endpoint_url=self.url, verify=str(self.certificate))
        return session

    def api_url(self, api_id: str, stage: str) -> str:
        """A REST API's base URL, in the form that needs no name lookup."""
        return f"{self.url}/_aws/execute-api/{api_id}/{stage}"


@contextmanager
def ministack(lambda_environment: Mapping[str, str] | None = None) -> Iterator[Ministack]:
    """Every Lambda gets `lambda_environment` beside the variables of its own configuration."""
    home = installed(f"ministack-{VERSION}-{sys.implementation.cache_tag}", _install)
    with tempfile.TemporaryDirectory(prefix="ministack-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        certificate, key = write_certificate(folder)
        stack = Ministack(free_port(), certificate, folder / "ministack.log")
        environment = {  # Lambdas inherit this, so nothing of the caller's goes in
            "PATH": os.environ["PATH"],
            "HOME": scratch,
            "TMPDIR": scratch,
            "BIND_HOST": LOOPBACK,
            "GATEWAY_PORT": str(stack.port),
            "AUTH": "true",
            "LAMBDA_EXECUTOR": "local",
            "LAMBDA_WARM_TTL_SECONDS": "3600",
            "RIG_LAMBDA_PYTHON": str(home / "lambda/bin/python"),
            "IOT_MTLS_ENABLED": "0",
            "SFTP_ENABLED": "0",
            "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
            "USE_SSL": "1",
            "MINISTACK_SSL_CERT": str(certificate),
            "MINISTACK_SSL_KEY": str(key),
            "SSL_CERT_FILE": str(certificate),
            "AWS_EC2_METADATA_DISABLED": "true",
            **(lambda_environment or {}),
        }
        with serving(
            [home / "server/bin/python", "-P", Path(__file__).with_name("ministack_launcher.py")],
            probe=lambda: httpx.get(f"{stack.url}/_ministack/health", verify=stack.tls, trust_env=False),
            log=stack.log,
            env=environment,
            cwd=folder,
        ):
            yield stack


def _install(home: Path) -> None:
    """ministack pins its own botocore. Lambdas get an empty venv, so that they find only what their layers hold."""
    uv = tool("uv")
    for name in ("server", "lambda"):
        run(uv, "venv", "--no-project", "--python", sys.executable, home / name)
    packages = (f"ministack=={VERSION}", "cryptography")
    run(uv, "pip", "install", "--compile-bytecode", "--python", home / "server/bin/python", *packages, cwd=home)
