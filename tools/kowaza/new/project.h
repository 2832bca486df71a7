// A game that is about to be written: what it is called, and its files.
#ifndef KOWAZA_TOOL_PROJECT_H
#define KOWAZA_TOOL_PROJECT_H

#include <kowaza/file.h>

typedef struct project {
    char folder[KW_PATH_SIZE];
    char name[KW_PATH_SIZE];    // the folder's own name, and so the program's
    char program[KW_PATH_SIZE]; // the built program, counted from the folder
    char prefix[KW_PATH_SIZE];  // the installation or build folder that this tool is part of
    bool name_is_reserved;      // the build folder has a use for it, so the program goes in bin
} project;

// Fails when a game cannot be named after `folder`. It writes nothing.
bool project_describe(project *game, const char *folder, kw_error *error);

// Appends a text of the template, with its placeholders replaced: @NAME@, @PROGRAM@ (as a shell
// word), @PREFIX@ (for a CMake string), @VERSION@ and @PLACE@ (the program's other properties).
void project_fill_in(const project *game, const char *text, kw_buffer *out);

// Writes all of the template, or nothing. It never replaces a file.
bool project_write(const project *game, kw_error *error);

// Appends `word`, in quotes if a shell would need them.
void append_shell_word(kw_buffer *out, const char *word);

#endif
