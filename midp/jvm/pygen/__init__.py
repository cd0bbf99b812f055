"""Bytecode to Python, in passes: decode, cut into blocks, emit statements, rebuild the loops."""
