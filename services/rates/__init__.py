"""Rates and quotas for each caller."""

from services.rates.rate import Rate

__all__ = ["Rate"]
