"""What callers have left with the line: its pages, its export and its calendar feed."""
