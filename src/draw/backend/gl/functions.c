#include "draw/backend/gl/functions.h"

#include <SDL.h>
#include <string.h>

#define DESCRIBE(result, name, ...) {"gl" #name, offsetof(kwi_gl_functions, name)},

static const struct {
    const char *name;
    size_t offset;
} wanted[] = {KWI_GL_FUNCTIONS(DESCRIBE)};

bool kwi_gl_functions_load(kwi_gl_functions *functions, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(wanted); i++) {
        void *address = SDL_GL_GetProcAddress(wanted[i].name);
        if (!address) {
            return kw_error_set(error, KW_ERROR_DEVICE, "the driver has no %s", wanted[i].name);
        }
        // ISO C has no cast from a pointer to data to a pointer to a function.
        memcpy((char *)functions + wanted[i].offset, &address, sizeof address);
    }
    return true;
}
