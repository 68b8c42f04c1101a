#include "report/compare/flame_stacks.h"

#include <math.h>
#include <string.h>

/* Each gives a stack of its own, and one for its smaller calls. */
enum { MOST_NODES = MAX_STACKS / 2, HEAVIEST_NODES = 400, CALLS_OF_A_CAUSE = 3 };

typedef struct Node {
    const char *name;
    struct Node *parent;
    GHashTable *children;           /* by name; NULL while it has none */
    double own[SIDE_COUNT], weight; /* shares; the weight is of both sides, with all below it */
    double smaller[SIDE_COUNT];     /* the shares of the calls below it that are not kept */
    bool is_kept;
} Node;

static Node *child_named(Node *parent, const char *name, GPtrArray *nodes)
{
    parent->children = parent->children ? parent->children : g_hash_table_new(g_str_hash, g_str_equal);
    Node *child = g_hash_table_lookup(parent->children, name);
    if (child)
        return child;
    child = g_memdup2(&(Node){ name, .parent = parent }, sizeof(Node));
    g_hash_table_insert(parent->children, (char *)name, child);
    g_ptr_array_add(nodes, child);
    return child;
}

static void node_free(void *node)
{
    g_clear_pointer(&((Node *)node)->children, g_hash_table_unref);
    g_free(node);
}

static const char *frame_name(const SampledStack *stack, unsigned index)
{
    return ((const SampledFunction *)stack->frames->pdata[index])->function.name;
}

/* A call to a function that is on the stack already goes back to that. There is room for one more frame. */
static GPtrArray *short_names(const SampledStack *stack)
{
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0, earlier = 0; i < stack->frames->len; i++) {
        if (g_ptr_array_find(names, frame_name(stack, i), &earlier))
            g_ptr_array_set_size(names, (int)earlier);
        g_ptr_array_add(names, (char *)frame_name(stack, i));
    }
    if (names->len >= MAX_STACK_DEPTH) {
        g_ptr_array_remove_range(names, MAX_STACK_DEPTH / 2, names->len - (MAX_STACK_DEPTH - 1));
        names->pdata[MAX_STACK_DEPTH / 2] = (char *)FUNCTION_MORE_CALLS;
    }
    return names;
}

static double samples_in(const Profile *profile, const SampledStack *stack, SideIndex side)
{
    double count = 0;
    for (unsigned round = 0; round < profile->rounds; round++)
        count += stack->counts[side][round];
    return count;
}

static void add_stack(Node *root, const Profile *profile, const SampledStack *stack, GPtrArray *nodes)
{
    g_autoptr(GPtrArray) names = short_names(stack);
    Node *node = root;
    for (unsigned i = 0; i < names->len; i++)
        node = child_named(node, names->pdata[i], nodes);
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        double share = samples_in(profile, stack, side) / profile_samples(profile, side);
        node->own[side] += share;
        for (Node *above = node; above; above = above->parent)
            above->weight += share;
    }
}

static int compare_heaviest_first(const void *a, const void *b)
{
    double x = (*(Node *const *)a)->weight, y = (*(Node *const *)b)->weight;
    return (x < y) - (x > y);
}

/* With its callers, as far as `room` allows. */
static void keep(Node *node, unsigned *room)
{
    unsigned needed = 0;
    for (const Node *above = node; above && !above->is_kept; above = above->parent)
        needed++;
    for (; needed <= *room && needed > 0; needed--, --*room, node = node->parent)
        node->is_kept = true;
}

static void keep_calls_of(const Function *function, const GPtrArray *nodes, unsigned *room)
{
    for (unsigned i = 0, found = 0; function->name && i < nodes->len && found < CALLS_OF_A_CAUSE; i++) {
        if (g_str_equal(((const Node *)nodes->pdata[i])->name, function->name)) {
            keep(nodes->pdata[i], room);
            found++;
        }
    }
}

/* `last`, unless it is NULL, is a further frame. */
static void write_stack(Explanation *explanation, const Node *node, const char *last, const double shares[SIDE_COUNT])
{
    static const double precision = 1e6;
    if (shares[SIDE_BASE] + shares[SIDE_HEAD] == 0)
        return;
    Stack *stack = explanation_add_stack(explanation);
    stack->base = round(shares[SIDE_BASE] * precision) / precision;
    stack->head = round(shares[SIDE_HEAD] * precision) / precision;
    for (; node->parent; node = node->parent)
        g_ptr_array_insert(stack->frames, 0, g_strdup(node->name));
    if (last)
        g_ptr_array_add(stack->frames, g_strdup(last));
}

static char *fold(const Profile *profile, SideIndex side)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < profile->stacks->len; i++) {
        const SampledStack *stack = profile->stacks->pdata[i];
        double count = round(samples_in(profile, stack, side));
        for (unsigned j = 0; count > 0 && j < stack->frames->len; j++) {
            size_t start = text->len;
            g_strdelimit(g_string_append(text, frame_name(stack, j))->str + start, ";\n", ' ');
            g_string_append_c(text, j + 1 < stack->frames->len ? ';' : ' ');
        }
        if (count > 0)
            g_string_append_printf(text, "%.0f\n", count);
    }
    return g_string_free(text, false);
}

void flame_stacks_add(Explanation *explanation, const Profile *profile)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
    Node *root = g_memdup2(&(Node){ .name = "" }, sizeof(Node));
    g_ptr_array_add(nodes, root);
    for (unsigned i = 0; i < profile->stacks->len; i++)
        add_stack(root, profile, profile->stacks->pdata[i], nodes);
    /* The sort is stable, so each node stays behind its parent. */
    g_ptr_array_sort(nodes, compare_heaviest_first);

    unsigned room = MOST_NODES;
    for (unsigned i = 0; i < MIN(nodes->len, HEAVIEST_NODES); i++)
        keep(nodes->pdata[i], &room);
    keep_calls_of(&explanation->with_libraries.function, nodes, &room);
    for (unsigned i = 0; i < explanation->causes->len; i++)
        keep_calls_of(&((const Cause *)explanation->causes->pdata[i])->function, nodes, &room);
    for (unsigned i = nodes->len; i-- > 0;) {
        const Node *node = nodes->pdata[i];
        for (SideIndex side = 0; side < SIDE_COUNT && !node->is_kept; side++)
            node->parent->smaller[side] += node->own[side] + node->smaller[side];
    }
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->is_kept) {
            write_stack(explanation, node, NULL, node->own);
            write_stack(explanation, node, FUNCTION_SMALLER_CALLS, node->smaller);
        }
    }
    for (SideIndex side = 0; side < SIDE_COUNT; side++)
        explanation->folded[side] = fold(profile, side);
}
