"""A form that takes several items from a menu, each with a count and options."""
