// One folder in memory, that can fail any call and lose whatever was not synced.
#ifndef KOWAZA_TESTS_SAVE_FAKE_DISK_H
#define KOWAZA_TESTS_SAVE_FAKE_DISK_H

#include "save/disk.h"

enum { FAKE_FILE_SIZE = 256, FAKE_NAME_SIZE = 64, FAKE_FILES = 16, FAKE_CHANGES = 16 };

typedef struct fake_file {
    uint8_t bytes[FAKE_FILE_SIZE];
    size_t size;
    bool synced;
} fake_file;

// Gives a file a name in place of its old one; "" removes it.
typedef struct fake_change {
    char to[FAKE_NAME_SIZE];
    int file;
} fake_change;

typedef struct fake_names {
    char name[FAKE_FILES][FAKE_NAME_SIZE]; // of each file; "" for none
} fake_names;

// Plain data: copy it to keep a state. The zero value is an empty disk that works.
typedef struct fake_disk {
    fake_file files[FAKE_FILES];
    int file_count;
    fake_names names, synced_names;
    fake_change unsynced[FAKE_CHANGES];
    int unsynced_count;

    int calls;
    int failing_call;    // counted from 1; 0 is none
    bool stays_dead;     // all later calls fail too, as when the power has gone
    int blocked_renames; // so many fail with KW_ERROR_BUSY
    int open_files;
    double waited; // seconds
} fake_disk;

typedef enum lost_writes {
    WRITES_DROPPED,
    WRITES_ZEROED,
    WRITES_TORN,
    WRITES_KEPT,
    LOST_WRITES_COUNT,
} lost_writes;

kwi_disk fake_disk_table(fake_disk *disk);

// Reboots. Bit N of `kept_changes` says whether unsynced change of name N reached the disk.
void fake_disk_cut_power(fake_disk *disk, lost_writes writes, uint32_t kept_changes);

// NULL when there is none.
fake_file *fake_disk_find(fake_disk *disk, const char *name);

// How many named files hold exactly what `model` does.
int fake_disk_copies(const fake_disk *disk, const fake_file *model);

int fake_disk_count(const fake_disk *disk);

#endif
