// The files of template/, which embed.cmake builds into the tool.
#ifndef KOWAZA_TOOL_TEMPLATE_H
#define KOWAZA_TOOL_TEMPLATE_H

#include <kowaza/api.h>

typedef struct template_file {
    const char *name;     // within the game's folder
    const uint8_t *bytes; // followed by a NUL that `size` does not count
    size_t size;
    bool is_text; // it may hold placeholders: see project_fill_in
} template_file;

extern const template_file template_files[];
extern const size_t template_file_count;

#endif
