"""All that the word "unique" rests on."""

from proofs.certificate import Certificate, CertificateError, recheck
from proofs.verdict import Result, verify

__all__ = ["Certificate", "CertificateError", "Result", "recheck", "verify"]
