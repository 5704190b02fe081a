/* The cheapest pairs first, then Edmonds' augmenting paths for those left over, then exchanges. */
#include "session/club/matching.h"

enum { NONE = -1 };

static void join(matching *self, int a, int b)
{
    self->mates[a] = b;
    self->mates[b] = a;
}

static void take_cheapest(matching *self, bool even_avoided)
{
    for (;;) {
        int best[2] = {NONE, NONE};
        for (int a = 0; a < self->count; a++)
            for (int b = a + 1; self->mates[a] == NONE && b < self->count; b++)
                if (self->mates[b] == NONE &&
                    (even_avoided || self->costs[a][b] < MATCHING_AVOID) &&
                    (best[0] == NONE || self->costs[a][b] < self->costs[best[0]][best[1]])) {
                    best[0] = a;
                    best[1] = b;
                }
        if (best[0] == NONE)
            return;
        join(self, best[0], best[1]);
    }
}

/* The alternating paths from one unmatched player. An outer player ends a path of even length. */
typedef struct tree {
    const int *mates;
    int count;
    int parent[MATCHING_MOST]; /* by an unmatched edge, towards the root */
    int base[MATCHING_MOST];   /* of the blossom that a player has been shrunk into */
    bool is_outer[MATCHING_MOST];
    int outer[MATCHING_MOST], outer_count;
} tree;

static void make_outer(tree *self, int player)
{
    if (!self->is_outer[player])
        self->outer[self->outer_count++] = player;
    self->is_outer[player] = true;
}

/* The next outer base towards the root, or NONE from there. */
static int base_above(const tree *self, int base)
{
    return self->mates[base] == NONE ? NONE : self->base[self->parent[self->mates[base]]];
}

/* An edge between two outer players closes an odd cycle, round which a path can go either way. */
static void shrink_blossom(tree *self, int a, int b)
{
    bool above_a[MATCHING_MOST] = {0}, inside[MATCHING_MOST] = {0};
    for (int base = self->base[a]; base != NONE; base = base_above(self, base))
        above_a[base] = true;
    int top = self->base[b];
    while (!above_a[top])
        top = base_above(self, top);
    for (int side = 0; side < 2; side++)
        for (int player = side ? b : a, across = side ? a : b; self->base[player] != top;
             player = self->parent[across]) {
            self->parent[player] = across;
            across = self->mates[player];
            inside[self->base[player]] = inside[self->base[across]] = true;
        }
    for (int player = 0; player < self->count; player++)
        if (inside[self->base[player]]) {
            self->base[player] = top;
            make_outer(self, player);
        }
}

static void flip_path(matching *self, const tree *paths, int end)
{
    while (end != NONE) {
        int next = self->mates[paths->parent[end]];
        join(self, end, paths->parent[end]);
        end = next;
    }
}

static void augment_from(matching *self, int root)
{
    tree paths = {.mates = self->mates, .count = self->count};
    for (int player = 0; player < self->count; player++) {
        paths.parent[player] = NONE;
        paths.base[player] = player;
    }
    make_outer(&paths, root);
    for (int next = 0; next < paths.outer_count; next++)
        for (int a = paths.outer[next], b = 0; b < self->count; b++) {
            if (paths.base[a] == paths.base[b] || self->costs[a][b] >= MATCHING_AVOID)
                continue;
            if (paths.is_outer[b]) {
                shrink_blossom(&paths, a, b);
            } else if (paths.parent[b] == NONE) {
                paths.parent[b] = a;
                if (self->mates[b] == NONE) {
                    flip_path(self, &paths, b);
                    return;
                }
                make_outer(&paths, self->mates[b]);
            }
        }
}

/* Each of these players takes the next one's mate, if that is cheaper. */
static bool rotate(matching *self, const int players[], int count)
{
    int mates[3];
    double saving = 0;
    for (int i = 0; i < count; i++) {
        mates[i] = self->mates[players[(i + 1) % count]];
        saving +=
            self->costs[players[i]][self->mates[players[i]]] - self->costs[players[i]][mates[i]];
    }
    bool is_cheaper = saving > 1e-3; /* above what rounding can make of the largest costs */
    for (int i = 0; is_cheaper && i < count; i++)
        join(self, players[i], mates[i]);
    return is_cheaper;
}

static bool exchange(matching *self, int a, int b)
{
    if (rotate(self, (int[]){a, b}, 2))
        return true;
    /* Any exchange that saves something can begin with a step that does. */
    if (self->costs[a][self->mates[b]] >= self->costs[a][self->mates[a]])
        return false;
    for (int c = 0; c < self->count; c++)
        if (c != a && c != b && c != self->mates[a] && c != self->mates[b] &&
            rotate(self, (int[]){a, b, c}, 3))
            return true;
    return false;
}

void matching_find(matching *self)
{
    for (int player = 0; player < self->count; player++)
        self->mates[player] = NONE;
    take_cheapest(self, false);
    for (int player = 0; player < self->count; player++)
        if (self->mates[player] == NONE)
            augment_from(self, player);
    take_cheapest(self, true);
    for (bool improved = true; improved;) {
        improved = false;
        for (int a = 0; a < self->count; a++)
            for (int b = 0; b < self->count; b++)
                improved |= b != a && b != self->mates[a] && exchange(self, a, b);
    }
}
