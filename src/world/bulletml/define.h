// How a compiled BulletML file enters a world from kowaza::data, where the compiler is.
#ifndef KOWAZA_WORLD_BULLETML_DEFINE_H
#define KOWAZA_WORLD_BULLETML_DEFINE_H

#include <kowaza/bulletml.h>

#include "import/bulletml/program.h"

// Compiles the file that `desc` names, with memory from `arena`.
typedef bool kwi_bulletml_compiler(const kw_bulletml_desc *desc, kw_arena *arena,
                                   kwi_bulletml_program *program, kw_error *error);

// kw_define_bulletml, for a `desc` whose `file` is not NULL.
KW_API void kwi_bulletml_define(kw_world *world, int32_t pattern, const kw_bulletml_desc *desc,
                                kwi_bulletml_compiler *compile);

#endif
