"""Books a time in a diary: `times` knows what is free, `wish` what is wanted, and `offers` what to say."""
