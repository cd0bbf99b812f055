"""Turning LLVM's IR into executable code, for this host's processor."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm


@cache
def _target(optimise: bool) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return _new_target(optimise)


def _new_target(optimise: bool) -> Any:
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=int(optimise),
        codemodel="jitdefault",
        jit=True,
    )


def _simplify(module: Any, target: Any) -> None:
    """LLVM's full pipeline would double the time to compile, for code that is a tenth faster."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))


class Machine:
    """Executable code, which is freed with this object. Raises OSError if the host allows none."""

    def __init__(self) -> None:
        _target(False)
        llvm.check_jit_execution()
        # An engine frees its target, so it gets one of its own.
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _new_target(False))

    def add(self, text: str, names: list[str], optimise: bool) -> list[int]:
        """Compile a module, and return the addresses of the functions with these names."""
        target = _target(optimise)
        with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
            module.triple, module.data_layout = target.triple, str(target.target_data)
            module.verify()
            _simplify(module, target)
            code = target.emit_object(module)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        addresses = [self._engine.get_function_address(name) for name in names]
        if not all(addresses):
            raise OSError("LLVM could not load the code that it compiled")
        return addresses
