"""All that the word "unique" rests on."""

from chartkit.installation import require_ours

require_ours("gyoku", "marker")

from proofs.certificate import Certificate, CertificateError, recheck
from proofs.verdict import Basis, Result, Verdict, verify

__all__ = ["Basis", "Certificate", "CertificateError", "Result", "Verdict", "recheck", "verify"]
