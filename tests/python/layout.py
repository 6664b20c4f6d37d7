"""Prints C that compiles only if the module's structs are laid out as those of nqueens.h."""

import ctypes

from nqueens import _library

print("#include <nqueens.h>")
for name, struct in vars(_library).items():
    if ctypes.Structure not in getattr(struct, "__bases__", ()):
        continue
    in_c = "nq_" + name.lower()
    print(f'_Static_assert(sizeof({in_c}) == {ctypes.sizeof(struct)}, "{name}");')
    for field, _ in struct._fields_:
        place = getattr(struct, field)
        if not field.startswith("_"):
            print(
                f"_Static_assert(offsetof({in_c}, {field}) == {place.offset} && "
                f'sizeof(({in_c} *)0)->{field} == {place.size}, "{name}.{field}");'
            )
