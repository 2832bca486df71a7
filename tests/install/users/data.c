// Packs a folder, with kowaza::data alone.
#include <kowaza/pack.h>

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: data FOLDER PACK\n", stderr);
        return 2;
    }
    kw_pack_totals totals;
    kw_error error;
    if (!kw_pack_write(&(kw_pack_desc){.folder = argv[1], .output = argv[2]}, &totals, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%d file\n", (int)totals.files);
    return 0;
}
