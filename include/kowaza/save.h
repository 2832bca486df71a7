// Saves that survive a crash or a power cut, and that show when they have been edited.
//
// Beside a save lies its backup, NAME.bak: the last valid save before it. A file that cannot be
// opened with the key is never written over: it is first moved to NAME.unreadable-1, -2 and so on.
// These functions wait for the disk. Any thread may call them.
#ifndef KOWAZA_SAVE_H
#define KOWAZA_SAVE_H

#include <kowaza/file.h>
#include <kowaza/key.h>

KW_BEGIN_DECLS

enum { KW_SAVE_MAX_SIZE = 256 * 1024 * 1024 }; // bytes in the largest payload

// Give `game` or `path`, and a key.
typedef struct kw_save_desc {
    // The save is GAME/SLOT.save in the system's usual folder for the user's data. Both must be
    // valid file names on every system, of at most 100 bytes.
    const char *game;
    const char *slot; // NULL means "default"
    const char *path; // a file of your choice instead
    const kw_key *key;
    // Writes the payload as it is, followed by a comment line with a keyed hash; otherwise all of
    // it is encrypted. It must be text: no NUL, and one kind of line end. Reading takes either
    // form.
    bool readable;
    // Hears why the backup was used, and where an unreadable file was moved. NULL prints a line to
    // standard error.
    void (*report)(void *context, const kw_error *problem);
    void *report_context;
    const kw_allocator *allocator;
} kw_save_desc;

// Replaces the save, and creates its folder if need be. Once this returns true the new save is on
// the disk. After a failure or a crash, a read gives the old one or the new one, whole.
KW_API bool kw_save_write(const kw_save_desc *desc, const void *payload, size_t size,
                          kw_error *error);

// Appends the payload to `out`, exactly as it was written, and changes no file. `restored` (or
// NULL) is set to whether it came from the backup. On failure nothing is appended, and the code is:
//   KW_ERROR_NOT_FOUND  there is no save
//   KW_ERROR_DAMAGED    it was edited or damaged, or the key is wrong, and no backup opens either
//   KW_ERROR_VERSION    a newer Kowaza wrote it
//   another             the descriptor is bad or the system failed; the save may be fine
KW_API bool kw_save_read(const kw_save_desc *desc, kw_buffer *out, bool *restored, kw_error *error);

// Deletes a save and its backup, whether they open or not. Having none is no failure. Needs no key.
KW_API bool kw_save_remove(const kw_save_desc *desc, kw_error *error);

// Where the save is, or would be. Needs no key.
KW_API bool kw_save_path(const kw_save_desc *desc, char out[KW_PATH_SIZE], kw_error *error);

KW_END_DECLS

#endif
