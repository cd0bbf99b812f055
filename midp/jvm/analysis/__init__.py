"""What can be known of a method from its bytecode, independently of any back end.

`bytecode` decodes instructions. `flow` finds basic blocks, work counts and live variables.
`resolution` looks up the classes and members that code names. `stack_types` checks the operand
stack, and yields the typed blocks that a back end translates.
"""
