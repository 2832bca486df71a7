# Every public header stands alone, in C and in C++.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"
include=$KOWAZA_SOURCE_DIR/include

compile_c() {
    "$CC" -std=c11 -x c "${strict[@]}" -Wstrict-prototypes -fsyntax-only -I"$include" "$@"
}

compile_cpp() {
    "$CXX" -std=c++11 -x c++ "${strict[@]}" -fsyntax-only -I"$include" "$@"
}

for header in "$include"/kowaza/*.h; do
    name=${header##*/}
    line="#include <kowaza/$name>"
    printf '%s\n' "$line" "$line" 'extern int not_empty;' >"${name%.h}.src"
    [[ $name == kowaza.h ]] || grep -qxF "$line" "$include/kowaza/kowaza.h" ||
        fail "kowaza.h lacks $name"
    if grep -q '^KW_API' "$header" && ! grep -q '^KW_BEGIN_DECLS' "$header"; then
        fail "C++ would not link with $name"
    fi
done
compile_c ./*.src
compile_cpp ./*.src

# In C++ a bound enum has the sign of its underlying type, or widening it would change its value.
cat >enums.src <<'SOURCE'
#include <kowaza/xbind.h>
enum class item : uint8_t { last = 200 };
enum class turn : int8_t { left = -1 };
struct slot { item held; turn facing; };
constexpr kw_x_field fields[] = {KW_X_FIELD(slot, held), KW_X_FIELD(slot, facing)};
static_assert(fields[0].kind == KW_X_FIELD_UNSIGNED, "item is unsigned");
static_assert(fields[1].kind == KW_X_FIELD_SIGNED, "turn is signed");
SOURCE
compile_cpp enums.src

# A task's own script compiles cleanly in both languages, as it did in release 1.
cat >script.src <<'SOURCE'
#include <kowaza/world.h>
void update(kw_world *world, kw_task *task);
void update(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    KW_WAIT(task, 30);
    KW_UNTIL(task, kw_frame(world) > 100);
    KW_END(task);
}
SOURCE
compile_c -Wshadow script.src
compile_cpp -Wshadow script.src

named_script() {
    printf '#include <kowaza/pattern.h>\nKW_DECLARE_SCRIPT(idle, { int32_t i; });\n' >named.src
    printf 'KW_SCRIPT_BODY(idle) { KW_BEGIN(my); %s; KW_END(my); }\n' "$1" >>named.src
}

named_script 'KW_WAIT(my, 1); KW_CALL(my, idle); KW_TWEEN(my, task->fade, .to = 1)'
compile_c -Wshadow named.src
for mistake in 'KW_WAIT(task, 1)' 'KW_CALL(task, idle)' 'KW_TWEEN(task, task->fade, .to = 1)'; do
    named_script "$mistake"
    expect_failure 1 "same first argument as KW_BEGIN" compile_c named.src
done

state() {
    printf '#include <kowaza/script.h>\nKW_STATE(state, { %s });\n' "$1" >state.src
}

for compile in compile_c compile_cpp; do
    state 'int64_t score; int32_t lives, bombs; kw_vec2 pos; kw_id target;'
    $compile state.src
    state 'uint8_t lives; int32_t score;'
    expect_failure 1 "state has padding" $compile state.src
    state 'int64_t score; int32_t lives;'
    expect_failure 1 "state has padding" $compile state.src
done
