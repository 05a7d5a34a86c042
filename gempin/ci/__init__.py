"""What a check leaves behind for CI: certificates and reports."""
