"""The virtual machine around translated code: objects, linking, threads, heap and saved states."""
