// Takes a BulletML file to the importer, and the importer's table to a world. It stands above both,
// so that the world needs no XML parser and the importer knows of no world.
#include <kowaza/vfs.h>
#include <kowaza/world.h>

#include "world/bulletml/define.h"

#if KWI_HAS_BULLETML

static bool compile(const kw_bulletml_desc *desc, kw_arena *arena, kwi_bulletml_program *program,
                    kw_error *error) {
    if (!desc->vfs) {
        return kwi_bulletml_compile(desc->file, desc->bytes, desc->size, arena, program, error);
    }
    kw_buffer file = {.allocator = arena->allocator};
    kw_vfs_info info;
    const bool ok = kw_vfs_get_info(desc->vfs, desc->file, &info, error) &&
                    kwi_bulletml_check_size(desc->file, info.size, error) &&
                    kw_vfs_read(desc->vfs, desc->file, &file, error) &&
                    kwi_bulletml_compile(desc->file, file.data, file.size, arena, program, error);
    kw_buffer_free(&file);
    return ok;
}

#else

static bool compile(const kw_bulletml_desc *desc, kw_arena *arena, kwi_bulletml_program *program,
                    kw_error *error) {
    (void)arena;
    (void)program;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "%s: this Kowaza was built without BulletML; configure it with "
                        "-DKOWAZA_IMPORT_BULLETML=ON",
                        desc->file);
}

#endif

void kw_define_bulletml(kw_world *world, int32_t pattern, const kw_bulletml_desc *desc) {
    KW_ASSERT(desc->vfs ? desc->file && !desc->bytes : desc->bytes != NULL,
              "kw_define_bulletml: give either `vfs` and `file`, or `bytes`");
    kw_bulletml_desc named = *desc;
    named.file = desc->file ? desc->file : "the pattern";
    kwi_bulletml_define(world, pattern, &named, compile);
}
