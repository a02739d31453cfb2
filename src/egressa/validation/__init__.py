"""The verification tests of RiMEA, IMO, NIST and ISO, and the experiments that the model is fitted to."""

from egressa.validation.suite import Validation, validate

__all__ = ["Validation", "validate"]
