// Assets over a fresh folder, with every allocation and report watched.
#ifndef KOWAZA_TESTS_ASSET_FIXTURE_H
#define KOWAZA_TESTS_ASSET_FIXTURE_H

#include "support/support.h"

#include <kowaza/asset.h>
#include <kowaza/vfs.h>

#include <string.h>

typedef struct fixture {
    kw_tracker *tracker;
    kw_vfs *vfs;
    kw_assets *assets;
    kw_error error;
    kw_error last_report;
    int reports;
} fixture;

// Closing asserts that nothing is still held, and that nothing leaked.
int fixture_open(void **state);
int fixture_close(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_open, fixture_close)

// A report callback, whose context is the fixture.
void fixture_report(void *context, const kw_error *problem);

// Write a file of the mounted folder. put_buffer frees the buffer.
void put_file(const char *name, const void *bytes, size_t size);
void put_text(const char *name, const char *text);
void put_buffer(const char *name, kw_buffer *file);

// Polls long enough for every change to be seen, and returns how many assets were reloaded.
int32_t poll_for_a_while(kw_assets *assets);

// A copy of the file's text. It refuses one that starts with '!'.
extern const kw_asset_type text_type;

#endif
