"""The high-level user interface: Form, List, Alert and TextBox, and their items."""
