"""Proving by experiment which lines change the outcome.

An experiment plays the game in floats, except at chosen lines, which round and overflow as the
format does. `partial_format` has those rules, which `python_numbers` and `jar_operations` apply to
a run. `delta_debugging` narrows the choice, and `search` decides which experiments to make.

Verrou applies the same method to the floating point of native programs.
"""

from midp.comparison.culprits.search import Proof, find_culprits

__all__ = ["Proof", "find_culprits"]
