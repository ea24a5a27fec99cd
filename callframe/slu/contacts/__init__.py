"""Phone numbers, postcodes and email addresses: said, spelled, typed or keyed, and put right in part."""
