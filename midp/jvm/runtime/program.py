"""What every run of a jar shares: its classes, and the analysis and translation of its methods."""

import copy
from collections.abc import Set
from functools import cache, lru_cache

from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import Resolver, Unresolved
from midp.jvm.formats import classfile
from midp.jvm.formats.classfile import ClassFile, Field, MemberRef, Method, describe_member
from midp.jvm.formats.jar import Jar
from midp.jvm.pygen.function import EntryPoint, Translation, translate
from midp.jvm.pygen.names import SymbolTable
from midp.jvm.runtime.declare import DECLARATIONS, install
from midp.jvm.runtime.rates import Rates
from midp.jvm.runtime.visibility import engine_1_classes, own_copies

_KEPT_VARIANTS = 4


@cache
def _library_files() -> dict[str, ClassFile]:
    """The library's classes, in the same form as a jar's."""
    members, files = install(), {}
    for name, declared in DECLARATIONS.items():
        files[name] = ClassFile(name, declared.flags, declared.parent, declared.interfaces, {}, {})
    for reference, member in members.items():
        file, flags = files[reference.owner], member.signature.flags
        if member.signature.parameters is None:
            file.fields[reference[1:]] = Field(reference, flags)
        else:
            file.methods[reference[1:]] = Method(reference, flags)
    return files


class Program(Resolver):
    """A jar with the library. It holds only caches, so none of it is in a save state."""

    def __init__(self, jar: Jar) -> None:
        self._set_library(jar, _library_files().keys() - own_copies(jar, _library_files()))
        self._variant = lru_cache(_KEPT_VARIANTS)(self._copy_with)
        self.float_calls = False
        """Whether floats and doubles are left to `jvm/floats.py`, and are not simply Java's."""
        self._set_rates(Rates())

    def with_rates(
        self, rates: Rates, float_calls: bool = False, whole_library: bool = True
    ) -> "Program":
        """The same jar, analysed and translated for a phone with these rates.

        Without `whole_library`, it has the classes of engine 1, which win over the jar's copies.
        """
        is_same = (rates, float_calls, whole_library) == (self.rates, self.float_calls, True)
        return self if is_same else self._variant(rates, float_calls, whole_library)

    def _copy_with(self, rates: Rates, float_calls: bool, whole_library: bool) -> "Program":
        program = copy.copy(self)
        program.float_calls = float_calls
        if not whole_library:
            Program._set_library(program, self.jar, engine_1_classes())
        Program._set_rates(program, rates)
        return program

    def _set_library(self, jar: Jar, names: Set[str]) -> None:
        """Start afresh on resolving names, with only these of the library's classes."""
        super().__init__(jar, {name: it for name, it in _library_files().items() if name in names})
        self.library = {member: it for member, it in install().items() if member.owner in names}

    def _set_rates(self, rates: Rates) -> None:
        """Start afresh on all that holds work counts."""
        self.rates = rates
        self.symbols: SymbolTable = {}
        self.translations: dict[int, Translation] = {}
        """By the `id` of their code objects, so that a Python frame leads to its translation."""
        self.flow = cache(self._analyse)
        self.translation = cache(self._translate)

    def method(self, reference: MemberRef) -> Method:
        """The method for a reference that is already resolved."""
        return self.class_file(reference.owner).methods[reference[1:]]

    def _analyse(self, method: MemberRef) -> ControlFlow:
        return ControlFlow(self.method(method), self.rates.bytecodes, self._library_work)

    def _library_work(self, reference: MemberRef) -> int:
        try:
            method = self.find_method(reference).reference
        except Unresolved:
            return 0
        member = self.library.get(method)
        return self.rates.library_work(method, member.work) if member else 0

    def _translate(self, method: MemberRef, entry: EntryPoint | None = None) -> Translation:
        """Raises Unresolved if the method is abstract or invalid."""
        if not self.method(method).code:
            raise Unresolved("java/lang/AbstractMethodError", describe_member(method))
        try:
            translation = translate(self.flow(method), self, self.symbols, entry, self.float_calls)
        except classfile.ClassFormatError as error:
            problem = f"{describe_member(method)}: {error}"
            raise Unresolved("java/lang/VerifyError", problem) from None
        self.translations[id(translation.code)] = translation
        return translation
