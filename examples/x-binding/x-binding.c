// A C struct, described once, and then saved and loaded as a DirectX .x file. Members match by
// name, so a file from before the struct gained a member still loads.
#include <kowaza/xbind.h>

#include <stdio.h>

typedef enum weapon { RING, FAN } weapon;

typedef struct enemy {
    char name[16];
    int32_t hp;
    weapon fires;
    float speed;
} enemy;

static const char *const weapon_names[] = {[RING] = "ring", [FAN] = "fan"};
static const enemy defaults = {.speed = 1.5f};
static const kw_x_field fields[] = {KW_X_FIELD(enemy, name), KW_X_FIELD(enemy, hp),
                                    KW_X_ENUM(enemy, fires, weapon_names),
                                    KW_X_FIELD(enemy, speed)};
static const kw_x_struct enemy_type = KW_X_STRUCT("Enemy", enemy, fields, &defaults);

// From a time when enemies had no speed.
static const char old_file[] = "xof 0303txt 0032\n"
                               "template Enemy { STRING name; STRING fires; DWORD hp; }\n"
                               "Enemy { \"fairy\"; \"ring\"; 20; }\n"
                               "Enemy { \"drone\"; \"fan\"; 5; }\n";

int main(void) {
    enemy table[8];
    size_t count;
    kw_buffer new_file = {0};
    kw_error error;
    if (!kw_x_decode(&enemy_type, old_file, sizeof old_file - 1, table, KW_COUNT(table), &count,
                     &error) ||
        !kw_x_encode(&enemy_type, table, count, KW_X_TXT, &new_file, &error)) {
        fprintf(stderr, "x-binding: %s\n", error.message);
        kw_buffer_free(&new_file);
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        printf("%s: %d hp, fires a %s, speed %g\n", table[i].name, table[i].hp,
               weapon_names[table[i].fires], table[i].speed);
    }
    printf("\nSaved again, it reads:\n\n%s", (const char *)new_file.data);
    kw_buffer_free(&new_file);
    return 0;
}
