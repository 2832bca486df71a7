// Packs a folder with a key, mounts the pack, and lists and checks what it holds. A game reads a
// pack and a folder by the same calls.    Usage: packs FOLDER PACK
#include <kowaza/pack.h>
#include <kowaza/system.h>

#include <inttypes.h>
#include <stdio.h>

// `kowaza keygen` makes one. A key that ships within a game only deters.
static const char key_text[] = "6b6f77617a61206578616d706c65206b65792c206e6f74206120736563726574";

static bool print_file(void *context, const char *name, const kw_vfs_info *info) {
    (void)context;
    printf("%8" PRIu64 " %8" PRIu64 "  %s\n", info->size, info->stored_size, name);
    return true;
}

static bool show(const char *pack, const kw_key *key, kw_error *error) {
    kw_vfs *vfs = kw_vfs_create(NULL, error);
    kw_pack_totals totals;
    printf("%8s %8s  %s\n", "size", "stored", "name");
    const bool ok = vfs && kw_vfs_mount(vfs, &(kw_mount_desc){.path = pack, .key = key}, error) &&
                    kw_vfs_list(vfs, NULL, print_file, NULL, error) &&
                    kw_pack_verify(vfs, NULL, &totals, error);
    if (ok) {
        printf("%" PRIu64 " files, all intact\n", totals.files);
    }
    kw_vfs_destroy(vfs);
    return ok;
}

int main(int argc, char **argv) {
    kw_process_use_utf8(&argc, &argv);
    if (argc != 3) {
        fprintf(stderr, "usage: packs FOLDER PACK\n");
        return 2;
    }
    kw_key key;
    kw_error error;
    if (!kw_key_parse(key_text, &key, &error) ||
        !kw_pack_write(&(kw_pack_desc){.folder = argv[1], .output = argv[2], .key = &key}, NULL,
                       &error) ||
        !show(argv[2], &key, &error)) {
        fprintf(stderr, "packs: %s\n", error.message);
        return 1;
    }
    return 0;
}
