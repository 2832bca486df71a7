// Building a k-d tree of tasks, a leaf at a time.
#include "world/query/tree.h"

static uint32_t node_room(uint32_t room) {
    return room / 4 + 1; // a leaf ends up with about 11 entries, and there is a parent for each
}

static uint32_t latecomer_room(uint32_t room) {
    return room / 2;
}

size_t kwi_tree_size(uint32_t room) {
    return room * sizeof(kwi_tree_entry) + node_room(room) * sizeof(kwi_tree_node) +
           latecomer_room(room) * sizeof(kwi_tree_latecomer);
}

kwi_tree kwi_tree_in(void *memory, uint32_t room) {
    kwi_tree tree = {.entries = memory, .room = room};
    tree.nodes = (kwi_tree_node *)(tree.entries + room);
    tree.latecomers = (kwi_tree_latecomer *)(tree.nodes + node_room(room));
    return tree;
}

static void cover(kwi_tree_node *node, const kwi_tree_entry *entry) {
    node->box = kwi_box_union(node->box, kwi_box_at(entry->pos));
    node->reach = kw_max(node->reach, entry->reach);
}

static void add_leaf(kwi_tree *tree, uint32_t begin, uint32_t end, uint32_t depth) {
    kwi_tree_node leaf = {.box = kwi_box_nowhere(), .begin = begin, .end = end, .depth = depth};
    for (uint32_t i = begin; i < end; i++) {
        cover(&leaf, &tree->entries[i]);
    }
    tree->nodes[tree->node_count++] = leaf;
}

void kwi_tree_plant(kwi_tree *tree) {
    add_leaf(tree, 0, tree->entry_count, 0);
}

// Hangs a latecomer on the nearest leaf at or below `node`.
static void hang(kwi_tree *tree, kwi_tree_node *node, uint32_t link) {
    kwi_tree_latecomer *latecomer = &tree->latecomers[link - 1];
    const kw_vec2 pos = latecomer->entry.pos;
    cover(node, &latecomer->entry);
    while (node->children != 0) {
        kwi_tree_node *two = &tree->nodes[node->children];
        node = &two[kwi_squared_gap(two[1].box, pos) < kwi_squared_gap(two[0].box, pos)];
        cover(node, &latecomer->entry);
    }
    latecomer->next = node->latecomers;
    node->latecomers = link;
}

bool kwi_tree_add_latecomer(kwi_tree *tree, kwi_tree_entry entry) {
    if (tree->latecomer_count == latecomer_room(tree->room)) {
        return false;
    }
    tree->latecomers[tree->latecomer_count++].entry = entry;
    hang(tree, tree->nodes, tree->latecomer_count);
    return true;
}

// Puts first the entries that lie before `middle`, and returns where the rest begin. It swaps every
// entry, because a branch here would be mispredicted half of the time.
static uint32_t partition(kwi_tree_entry *entries, uint32_t begin, uint32_t end, bool across,
                          float middle) {
    uint32_t boundary = begin;
    for (uint32_t i = begin; i < end; i++) {
        const bool is_before = (across ? entries[i].pos.x : entries[i].pos.y) < middle;
        const kwi_tree_entry entry = entries[i];
        entries[i] = entries[boundary];
        entries[boundary] = entry;
        boundary += is_before;
    }
    return boundary;
}

bool kwi_tree_split(kwi_tree *tree, kwi_tree_node *leaf) {
    const kwi_box box = leaf->box;
    if (tree->node_count + 2 > node_room(tree->room) || leaf->depth == KWI_TREE_MOST_DEPTH ||
        (box.left == box.right && box.top == box.bottom)) {
        return false;
    }
    const bool across = box.right - box.left > box.bottom - box.top;
    const float middle = across ? box.left / 2 + box.right / 2 : box.top / 2 + box.bottom / 2;
    uint32_t boundary = partition(tree->entries, leaf->begin, leaf->end, across, middle);
    if (boundary == leaf->begin || boundary == leaf->end) { // a latecomer has stretched the box
        boundary = leaf->begin + 1;
    }
    leaf->children = tree->node_count;
    add_leaf(tree, leaf->begin, boundary, leaf->depth + 1);
    add_leaf(tree, boundary, leaf->end, leaf->depth + 1);
    for (uint32_t link = leaf->latecomers; link != 0;) {
        const uint32_t next = tree->latecomers[link - 1].next;
        hang(tree, leaf, link);
        link = next;
    }
    return true;
}
