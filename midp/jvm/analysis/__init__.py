"""What can be known of a method from its bytecode alone, for any back end."""
