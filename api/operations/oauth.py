"""What the consent pages ask and answer."""
