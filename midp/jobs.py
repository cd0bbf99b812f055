"""Where release 1.0 had these. Programs import the result types from here, and pickles name it."""

from midp.headless import RunResult, VerifyResult, run, verify

__all__ = ["RunResult", "VerifyResult", "run", "verify"]
